package inventory

import (
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/database"
)

// Summary describes an inventory.
type Summary struct {
	Name        string          `json:"name"`
	Space       Space           `json:"vectors"`
	Settings    frames.Settings `json:"settings"    doc:"Those of the induction. Empty if the frames came from labels."`
	Frames      int             `json:"frames"`
	Examples    int             `json:"examples"    doc:"Those whose text is stored."`
	Corrections int             `json:"corrections" doc:"Those that can be undone."`
	ReadOnly    bool            `json:"read_only"`
}

// Summary takes no longer for a large inventory.
func (inv *Inventory) Summary() (s Summary, err error) {
	err = inv.read(func(v *view) error {
		s = Summary{Name: inv.Name, Space: v.space, Settings: v.settings, ReadOnly: inv.CheckWritable() != nil}
		return v.QueryRow(`SELECT (SELECT count(*) FROM frames), (SELECT coalesce(max(id), 0) FROM examples), (SELECT count(*) FROM history)`).
			Scan(&s.Frames, &s.Examples, &s.Corrections)
	})
	return s, err
}

// Frame is one of an inventory.
type Frame struct {
	frames.Frame
	Definition string `json:"definition"`
	FrameNet   string `json:"framenet,omitzero" doc:"The nearest of FrameNet's frames."`
	New        bool   `json:"new,omitzero"      doc:"FrameNet has none near it. Both fields are absent if the vectors are not the analyser's."`
}

// count returns how many of its examples are of a verb.
func (f Frame) count(lemma string) int {
	for _, unit := range f.LexicalUnits {
		if unit.Lemma == lemma {
			return unit.Count
		}
	}
	return 0
}

// Filter picks frames and orders them. The zero value picks all, the largest first.
type Filter struct {
	Lemma  string // one of its verbs
	Search string // part of its name, of its FrameNet frame's or of one of its verbs, in any case
	New    bool
	Sort   string // largest, smallest, name, verbs (the most first), newest, or match (with Search)
	Near   Ref    // in place of Sort: the most like this frame first
}

func (f Filter) picks(frame Frame) bool {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), f.Search) }
	return (frame.New || !f.New) && (f.Lemma == "" || frame.count(f.Lemma) > 0) &&
		(has(frame.Name) || has(frame.FrameNet) || slices.ContainsFunc(frame.LexicalUnits, func(u frames.LexicalUnit) bool { return has(u.Lemma) }))
}

// Frames returns those that a filter picks.
func (inv *Inventory) Frames(f Filter) (picked []Frame, err error) {
	f.Lemma, f.Search = corpus.FoldLemma(f.Lemma), strings.ToLower(strings.TrimSpace(f.Search))
	err = inv.read(func(v *view) error {
		order, err := v.frameOrder(f)
		if err != nil {
			return err
		}
		picked, err = v.allFrames()
		picked = slices.DeleteFunc(picked, func(frame Frame) bool { return !f.picks(frame) })
		slices.SortStableFunc(picked, order)
		return err
	})
	return picked, err
}

// allFrames returns the largest first.
func (v *view) allFrames() ([]Frame, error) {
	rows, err := v.frameRows(`true`)
	if err != nil {
		return nil, err
	}
	all, err := v.describe(rows, `true`)
	slices.SortStableFunc(all, func(a, b Frame) int { return b.Size - a.Size })
	return all, err
}

// describe reads the prototypes of some frames, which a condition need only narrow down.
func (v *view) describe(rows []frameRow, condition string, args ...any) ([]Frame, error) {
	frameNet, err := frameNetSpace()
	if err != nil {
		return nil, err
	}
	var id int
	var unit frames.LexicalUnit
	var nearest string
	units, votes := map[int][]frames.LexicalUnit{}, map[int][]frames.LexicalUnit{}
	err = database.Each(v, `SELECT frame, lemma, count, framenet FROM prototypes WHERE count > 0 AND `+condition, args,
		[]any{&id, &unit.Lemma, &unit.Count, &nearest}, func() error {
			units[id], votes[id] = append(units[id], unit), append(votes[id], frames.LexicalUnit{Lemma: nearest, Count: unit.Count})
			return nil
		})

	described := make([]Frame, len(rows))
	for i, row := range rows {
		f := &described[i]
		f.ID, f.Name, f.Definition, f.LexicalUnits = row.ID, row.Name, row.Definition, frames.Rank(units[row.ID])
		for _, unit := range f.LexicalUnits {
			f.Size += unit.Count
		}
		if f.Size > 0 && v.space == frameNet {
			f.FrameNet = frames.Rank(votes[row.ID])[0].Lemma
			f.New = f.FrameNet == ""
		}
	}
	return described, err
}
