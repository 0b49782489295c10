package inventory

import (
	"database/sql"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Change is a correction that was made.
type Change struct {
	Number      int    `json:"number" doc:"Counts from 1."`
	Time        string `json:"time"   format:"date-time"`
	Description string `json:"description"`
	Frames      []int  `json:"frames,omitempty" doc:"The ids of those that it made. Only the replies to the correction and to its undoing have them."`
}

// correct makes a change that can be undone. apply describes it.
func (inv *Inventory) correct(apply func(*edit) (string, error)) (change Change, err error) {
	err = inv.write(func(v *view) error {
		e, err := v.edit()
		if err != nil {
			return err
		}
		if change.Description, err = apply(e); err != nil {
			return err
		}
		change.Time, change.Frames = time.Now().UTC().Format(time.RFC3339), e.made
		return v.QueryRow(`INSERT INTO history VALUES (NULL, ?, ?, ?) RETURNING id`, change.Time, change.Description, toJSON(e.before)).Scan(&change.Number)
	})
	return change, err
}

// History returns the corrections that stand, the first first.
func (inv *Inventory) History() (changes []Change, err error) {
	err = inv.read(func(v *view) error {
		changes, err = database.All(v, func(c *Change) []any { return []any{&c.Number, &c.Time, &c.Description} },
			`SELECT id, time, description FROM history ORDER BY id`)
		return err
	})
	return changes, err
}

// Undo takes back the last correction that stands, and returns it.
func (inv *Inventory) Undo() (change Change, err error) {
	err = inv.write(func(v *view) error {
		var record []byte
		err := v.QueryRow(`DELETE FROM history WHERE id = (SELECT max(id) FROM history) RETURNING id, time, description, before`).
			Scan(&change.Number, &change.Time, &change.Description, &record)
		if errors.Is(err, sql.ErrNoRows) {
			return inv.fault(fault.Conflicting, "has no correction to undo")
		} else if err != nil {
			return err
		}
		var b before
		if err := json.Unmarshal(record, &b); err != nil {
			return err
		}
		change.Frames = slices.DeleteFunc(slices.Sorted(maps.Keys(b.Frames)), func(id int) bool { return b.Frames[id] != nil })
		return errors.Join(v.restoreExamples(b), v.restoreFrames(b))
	})
	return change, err
}

func (v *view) restoreExamples(b before) error {
	for _, prototype := range slices.Sorted(maps.Keys(b.Examples)) {
		if _, err := v.place(b.Examples[prototype], prototype); err != nil {
			return err
		}
	}
	changes := tallies{}
	err := v.eachVector(func(s storedVector) { changes.add(s.prototype, s.vector, -1) }, `e.id >= ?`, b.NextExample)
	if err == nil {
		_, err = v.adjust(changes)
	}
	return errors.Join(err, v.exec(`DELETE FROM examples WHERE id >= ?; DELETE FROM vectors WHERE example >= ?;
		DELETE FROM passages WHERE id >= ?; DELETE FROM prototypes WHERE id >= ?`, b.NextExample, b.NextExample, b.NextPassage, b.NextPrototype))
}

func (v *view) restoreFrames(b before) (err error) {
	for id := range b.Frames { // all go before any returns, since one may have taken another's name
		err = errors.Join(err, v.exec(`DELETE FROM frames WHERE id = ?`, id))
	}
	for id, old := range b.Frames {
		if old != nil {
			err = errors.Join(err, v.insertFrame(frameRow{id, old.Name, old.Definition}))
		}
	}
	for id, frame := range b.Prototypes {
		err = errors.Join(err, v.exec(`UPDATE prototypes SET frame = ? WHERE id = ?`, frame, id))
	}
	return err
}
