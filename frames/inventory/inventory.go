// Package inventory stores frames with their verbs and examples in one SQLite file, and lets users read,
// correct, export and apply them.
//
// A frame has prototypes, and a prototype has examples of one verb. Corrections move prototypes between
// frames or examples between prototypes, so each takes effect on assignment at once. The vectors and all
// that follows from them can be made again from the examples' text.
package inventory

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Format is that of an inventory's file. docs/inventories.md describes it.
var Format = database.Format{Name: "an inventory", Mark: "evIN", Version: 1, CacheKiB: 64 << 10, Schema: `
	CREATE TABLE inventory (space TEXT NOT NULL, settings TEXT NOT NULL, stamp TEXT NOT NULL);
	CREATE TABLE frames (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, definition TEXT NOT NULL);
	CREATE TABLE prototypes (
		id       INTEGER PRIMARY KEY,
		frame    INTEGER NOT NULL, -- 0 once its frame is deleted
		lemma    TEXT NOT NULL,
		pinned   INTEGER NOT NULL,
		count    INTEGER NOT NULL,
		framenet TEXT NOT NULL,    -- the nearest frame, if any is near
		sum      BLOB NOT NULL     -- of its examples' vectors, in little-endian float32
	);
	CREATE INDEX prototypes_by_frame ON prototypes (frame, lemma, count, framenet);
	CREATE TABLE passages (id INTEGER PRIMARY KEY, source TEXT NOT NULL, offset INTEGER NOT NULL, text TEXT NOT NULL);
	CREATE TABLE examples (
		id           INTEGER PRIMARY KEY,
		prototype    INTEGER NOT NULL,
		typicality   REAL NOT NULL,
		passage      INTEGER NOT NULL,
		start        INTEGER NOT NULL,
		end          INTEGER NOT NULL,
		target_id    TEXT,         -- the JSON of a marked target's id
		subject      TEXT,
		object       TEXT,
		prepositions TEXT          -- a JSON list
	);
	CREATE TABLE vectors (example INTEGER PRIMARY KEY, vector BLOB NOT NULL); -- little-endian float16
	CREATE TABLE history (id INTEGER PRIMARY KEY, time TEXT NOT NULL, description TEXT NOT NULL, before TEXT NOT NULL);
` + indexExamples}

const indexExamples = `CREATE INDEX examples_by_prototype ON examples (prototype, typicality DESC);`

// Extension is that of an inventory in a Folder.
const Extension = ".evoke"

// Inventory is an open file, which other processes may read and correct meanwhile.
type Inventory struct {
	Name string // the file's, without its extension
	path string // empty for the built-in one
	db   *sql.DB

	frozen string // why its Folder allows no change, if so
}

// Open opens a file, or the built-in inventory if path is its name.
func Open(path string) (*Inventory, error) {
	if path == BuiltIn {
		db, err := Format.OpenBytes(BuiltIn, frameNetFile)
		return &Inventory{Name: BuiltIn, db: db}, err
	}
	db, err := Format.Open(path)
	return &Inventory{Name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), path: path, db: db}, err
}

// Use opens an inventory for as long as use runs.
func Use(path string, use func(*Inventory) error) error {
	inv, err := Open(path)
	if err != nil {
		return err
	}
	return errors.Join(use(inv), inv.Close())
}

// Path returns the inventory's file. It is empty for the built-in one.
func (inv *Inventory) Path() string { return inv.path }

// Close closes the file.
func (inv *Inventory) Close() error { return inv.db.Close() }

// view is the inventory within one transaction.
type view struct {
	*sql.Tx
	space    Space
	settings frames.Settings
	stamp    string // changes with every commit
	width    int    // of the vectors that have been read
}

func (v *view) load() error {
	var space, settings []byte
	if err := v.QueryRow(`SELECT space, settings, stamp FROM inventory`).Scan(&space, &settings, &v.stamp); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if json.Unmarshal(space, &v.space) != nil || json.Unmarshal(settings, &v.settings) != nil {
		return database.ErrDamaged
	}
	return nil
}

func (v *view) exec(query string, args ...any) error {
	_, err := v.Exec(query, args...)
	return err
}

// next returns the first free id of a table.
func (v *view) next(table string) (id int, err error) {
	err = v.QueryRow(`SELECT coalesce(max(rowid), 0) + 1 FROM ` + table).Scan(&id)
	return id, err
}

// read sees one state of the file. Writers wait for it, so it must be short.
func (inv *Inventory) read(do func(*view) error) error { return inv.transact("", do) }

// write changes the file altogether or not at all.
func (inv *Inventory) write(do func(*view) error) error {
	if err := inv.CheckWritable(); err != nil {
		return err
	}
	return inv.transact(rand.Text(), do)
}

func (inv *Inventory) transact(newStamp string, do func(*view) error) error {
	err := database.Transact(inv.db, func(tx *sql.Tx) error {
		v := &view{Tx: tx}
		if newStamp != "" { // a write that changes nothing, to wait for the lock before reading
			if err := v.exec(`UPDATE inventory SET stamp = stamp`); err != nil {
				return err
			}
		}
		if err := v.load(); err != nil {
			return err
		}
		if err := do(v); err != nil || newStamp == "" {
			return err
		}
		return v.exec(`UPDATE inventory SET stamp = ?`, newStamp)
	})
	switch {
	case errors.Is(err, database.ErrReadOnly):
		return inv.fault(fault.Forbidden, "is read-only")
	case errors.Is(err, database.ErrBusy), errors.Is(err, database.ErrDamaged):
		return inv.fault(fault.Conflicting, "%v", database.Explain(err))
	}
	return err
}

// CheckWritable finds out, before a long job, whether its result could be stored.
func (inv *Inventory) CheckWritable() error {
	switch {
	case inv.path == "":
		return inv.fault(fault.Forbidden, "is built in, and read-only; evoke frames strip makes a copy to correct")
	case inv.frozen != "":
		return inv.fault(fault.Forbidden, "is read-only, since %s", inv.frozen)
	case !isWritable(inv.path) || !isWritable(filepath.Dir(inv.path)):
		return inv.fault(fault.Forbidden, "is read-only")
	}
	return nil
}

func (inv *Inventory) fault(kind fault.Kind, format string, args ...any) error {
	return fault.New(kind, "", "inventory %s %s", inv.Name, fmt.Sprintf(format, args...))
}

func toJSON(value any) string {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		panic(err) // the package's own types, with checked text
	}
	return string(text)
}
