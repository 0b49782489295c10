package inventory

import (
	"cmp"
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

// before is what a correction replaced. It has no vectors, so it still holds after Reembed.
type before struct {
	Frames     map[int]*frameRow `json:"frames,omitempty"`     // nil for a frame that was not there
	Prototypes map[int]int       `json:"prototypes,omitempty"` // their frames
	Examples   map[int][]int     `json:"examples,omitempty"`   // by prototype
	// Rows from these ids on were not there.
	NextPrototype int `json:"next_prototype"`
	NextPassage   int `json:"next_passage"`
	NextExample   int `json:"next_example"`
}

type frameRow struct {
	ID         int    `json:"-"`
	Name       string `json:"name"`
	Definition string `json:"definition"`
}

// edit is a view that remembers what it replaces. Its methods are all the ways in which corrections write.
type edit struct {
	*view
	before before
	made   []int // frames
}

func (v *view) edit() (*edit, error) {
	e := &edit{view: v, before: before{Frames: map[int]*frameRow{}, Prototypes: map[int]int{}, Examples: map[int][]int{}}}
	var errs [3]error
	e.before.NextPrototype, errs[0] = v.next("prototypes")
	e.before.NextPassage, errs[1] = v.next("passages")
	e.before.NextExample, errs[2] = v.next("examples")
	return e, cmp.Or(errs[:]...)
}

func (e *edit) remember(id int, old *frameRow) {
	if _, known := e.before.Frames[id]; !known {
		e.before.Frames[id] = old
	}
}

func (e *edit) addFrame(name string) (frame frameRow, err error) {
	frame.Name = name
	err = e.QueryRow(`INSERT INTO frames (name, definition) VALUES (?, '') RETURNING id`, name).Scan(&frame.ID)
	e.remember(frame.ID, nil)
	e.made = append(e.made, frame.ID)
	return frame, err
}

func (e *edit) updateFrame(old frameRow, name, definition string) error {
	e.remember(old.ID, &old)
	return e.exec(`UPDATE frames SET name = ?, definition = ? WHERE id = ?`, name, definition, old.ID)
}

// removeFrame leaves its prototypes to an heir, or with 0 to none.
func (e *edit) removeFrame(old frameRow, heir int) error {
	e.remember(old.ID, &old)
	prototypes, err := database.Column[int](e, `SELECT id FROM prototypes WHERE frame = ?`, old.ID)
	return errors.Join(err, e.movePrototypes(prototypes, old.ID, heir), e.exec(`DELETE FROM frames WHERE id = ?`, old.ID))
}

func (e *edit) addPrototype(frame int, lemma string, pinned bool) (id int, err error) {
	err = e.QueryRow(`INSERT INTO prototypes VALUES (NULL, ?, ?, ?, 0, '', x'') RETURNING id`, frame, lemma, pinned).Scan(&id)
	return id, err
}

func (e *edit) movePrototypes(ids []int, from, to int) error {
	for _, id := range ids {
		e.before.Prototypes[id] = from
	}
	return e.exec(`UPDATE prototypes SET frame = ? WHERE id IN (SELECT value FROM json_each(?))`, to, toJSON(ids))
}

// moveExamples gives examples of one verb a new prototype.
func (e *edit) moveExamples(ids []int, frame int, lemma string, pinned bool) error {
	prototype, err := e.addPrototype(frame, lemma, pinned)
	if err != nil {
		return err
	}
	were, err := e.place(ids, prototype)
	for old, examples := range were {
		e.before.Examples[old] = append(e.before.Examples[old], examples...)
	}
	return err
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
	var s storedVector
	changes := tallies{}
	err := database.Each(v, `SELECT prototype, vector FROM examples JOIN vectors ON example = id WHERE id >= ?`,
		[]any{b.NextExample}, []any{&s.prototype, (*[]byte)(&s.vector)}, func() error {
			if err := v.checkWidth(len(s.vector) / 2); err != nil {
				return err
			}
			changes.add(s.prototype, s.vector, -1)
			return nil
		})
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
			err = errors.Join(err, v.exec(`INSERT INTO frames VALUES (?, ?, ?)`, id, old.Name, old.Definition))
		}
	}
	for id, frame := range b.Prototypes {
		err = errors.Join(err, v.exec(`UPDATE prototypes SET frame = ? WHERE id = ?`, frame, id))
	}
	return err
}
