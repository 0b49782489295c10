package inventory

import (
	"cmp"
	"errors"

	"github.com/evoke-nlp/evoke/internal/database"
)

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

func (v *view) insertFrame(f frameRow) error {
	return v.exec(`INSERT INTO frames VALUES (?, ?, ?)`, f.ID, f.Name, f.Definition)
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
