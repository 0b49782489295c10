package inventory

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
)

// Contents are what a new inventory is made of.
type Contents struct {
	Examples *shard.Set
	Space    Space
	Settings frames.Settings // those that found the frames; zero if they are the examples' labels
	Units    []frames.Unit
	UnitOf   []int // by example
}

// Create writes an inventory, which appears at path whole or not at all. Its frames have the ids that frames.Gather gives.
func Create(ctx context.Context, path string, replace bool, c Contents) error {
	return publish(path, replace, c.Space, c.Settings, func(v *view) error {
		e, err := v.edit()
		if err != nil {
			return err
		}
		placements := make([]placement, len(c.Units))
		for u, unit := range c.Units {
			placements[u].Unit = unit
		}
		// Sorting once is several times faster than keeping the index in order.
		if err := v.exec(`DROP INDEX examples_by_prototype`); err != nil {
			return err
		}
		if err := e.addExamples(ctx, c.Examples, placements, c.UnitOf); err != nil {
			return err
		}
		return v.exec(indexExamples)
	})
}

// Strip writes a copy that has the frames, their definitions and their prototypes, but no text and no history.
// It assigns just as the original does.
func (inv *Inventory) Strip(path string, replace bool) error {
	original, _ := os.Stat(inv.path)
	if existing, err := os.Stat(path); err == nil && os.SameFile(existing, original) {
		return fmt.Errorf("%s is the inventory itself, whose examples would be lost", path)
	}
	var from view
	var rows []frameRow
	var prototypes [][7]any
	err := inv.read(func(v *view) (err error) {
		if rows, err = v.frameRows(`true`); err != nil {
			return err
		}
		from = *v
		prototypes, err = database.All(v, func(p *[7]any) []any { return []any{&p[0], &p[1], &p[2], &p[3], &p[4], &p[5], &p[6]} }, `SELECT * FROM prototypes WHERE count > 0`)
		return err
	})
	if err != nil {
		return err
	}
	return publish(path, replace, from.space, from.settings, func(v *view) (err error) {
		for _, f := range rows {
			err = errors.Join(err, v.insertFrame(f))
		}
		for i := 0; i < len(prototypes) && err == nil; i++ {
			err = v.exec(`INSERT INTO prototypes VALUES (?, ?, ?, ?, ?, ?, ?)`, prototypes[i][:]...)
		}
		return err
	})
}

// CheckFree finds out, before a long job, whether an inventory could be created at path.
func CheckFree(path string, replace bool) error {
	if path == BuiltIn {
		return fmt.Errorf("%s is the built-in inventory; for a file of that name, write ./%[1]s", BuiltIn)
	}
	return Format.CheckFree(path, replace)
}

// publish fills a draft beside path, and then gives it that name.
func publish(path string, replace bool, space Space, settings frames.Settings, fill func(*view) error) error {
	if err := CheckFree(path, replace); err != nil {
		return err
	}
	draft := path + ".draft"
	db, err := Format.OpenDraft(draft)
	if err != nil {
		return err
	}
	err = database.Transact(db, func(tx *sql.Tx) error {
		v := &view{Tx: tx, space: space, settings: settings}
		// A run that was killed just before its last step left a full draft.
		for _, table := range []string{"inventory", "frames", "prototypes", "passages", "examples", "vectors", "sqlite_sequence"} {
			if err := v.exec(`DELETE FROM ` + table); err != nil {
				return err
			}
		}
		return errors.Join(v.exec(`INSERT INTO inventory VALUES (?, ?, ?)`, toJSON(space), toJSON(settings), rand.Text()), fill(v))
	})
	if err = errors.Join(err, db.Close()); err == nil {
		err = Format.Publish(draft, path, replace)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return nil
}
