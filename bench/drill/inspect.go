package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/database"
)

const inventoryFile = "drill" + inventory.Extension

// leftovers lists the files beside the inventory.
func (d *drill) leftovers() []string {
	return slices.DeleteFunc(namesIn(d.inventories()), func(name string) bool { return name == inventoryFile })
}

// unfinished identifies the transactions that are open, or were cut off, on the inventory and its draft.
func (d *drill) unfinished() (journals string) {
	for _, name := range []string{inventoryFile, inventoryFile + ".draft"} {
		if info, err := os.Stat(filepath.Join(d.inventories(), name+"-journal")); err == nil {
			journals += info.ModTime().String()
		}
	}
	return journals
}

// content checks the inventory's integrity, and returns a digest of all but its times, or "" if there is none.
// It opens a copy, so that recovering the original is left to evoke.
func (d *drill) content() (digest string, err error) {
	copied := filepath.Join(d.work, "copy")
	if err := errors.Join(os.RemoveAll(copied), os.CopyFS(copied, os.DirFS(d.inventories()))); err != nil {
		return "", err
	}
	db, err := inventory.Format.Open(filepath.Join(copied, inventoryFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer db.Close()
	if findings, err := database.Column[string](db, `PRAGMA integrity_check`); err != nil || !slices.Equal(findings, []string{"ok"}) {
		return "", errors.Join(fmt.Errorf("the inventory is corrupt: %q", findings), err)
	}
	hash := sha256.New()
	for _, table := range []struct{ name, columns string }{
		{"inventory", "space, settings"},
		{"frames", "id, name, definition"},
		{"prototypes", "id, frame, lemma, pinned, count, hex(sum)"},
		{"passages", "id, source, offset, text"},
		{"examples", "id, prototype, typicality, passage, start, end, target_id"},
		{"vectors", "example, hex(vector)"},
		{"history", "id, description, before"},
	} {
		rows, err := database.Column[string](db, `SELECT json_array(`+table.columns+`) FROM `+table.name+` ORDER BY rowid`)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, rows)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
