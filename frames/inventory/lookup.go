package inventory

import (
	"strings"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Ref names a frame. A number is its id. A string is its name or its id; "#12" can only be an id.
type Ref = corpus.ID

func (v *view) findFrame(field string, ref Ref) (frameRow, error) {
	if ref == (Ref{}) {
		return frameRow{}, fault.Invalid(field, "is missing")
	}
	var id, name any = nil, ref.String()
	if frames.LooksLikeID(ref.String()) {
		id = strings.TrimPrefix(ref.String(), "#")
	}
	if ref.IsNumber() || id != nil && id != name {
		name = nil
	}
	found, err := v.frameRows(`name = ? OR id = ?`, name, id)
	switch {
	case err != nil:
		return frameRow{}, err
	case len(found) == 0:
		return frameRow{}, fault.New(fault.Absent, field, "no frame is %.100q", ref)
	case len(found) > 1: // labels can be numbers
		return frameRow{}, fault.New(fault.Conflicting, field, "%s is the id of one frame and the name of another: write #%d or #%d", ref, found[0].ID, found[1].ID)
	}
	return found[0], nil
}

// frameRows returns those that meet a condition, in the order of their ids.
func (v *view) frameRows(condition string, args ...any) ([]frameRow, error) {
	return database.All(v, func(f *frameRow) []any { return []any{&f.ID, &f.Name, &f.Definition} },
		`SELECT id, name, definition FROM frames WHERE `+condition+` ORDER BY id`, args...)
}

const framesOfVerb = `SELECT frame FROM prototypes WHERE lemma = ? AND count > 0`

// framesWith returns the one or more that have a verb.
func (v *view) framesWith(lemma string) ([]frameRow, error) {
	found, err := v.frameRows(`id IN (`+framesOfVerb+`)`, lemma)
	if err == nil && len(found) == 0 {
		return nil, fault.New(fault.Absent, "lemma", "no frame has the verb %.100q", lemma)
	}
	return found, err
}

// findFrames refuses a frame that is named twice.
func (v *view) findFrames(field string, refs []Ref) (found []frameRow, err error) {
	seen := map[int]bool{}
	for _, ref := range refs {
		f, err := v.findFrame(field, ref)
		if err != nil {
			return nil, err
		}
		if seen[f.ID] {
			return nil, fault.Invalid(field, "has %q twice", f.Name)
		}
		found, seen[f.ID] = append(found, f), true
	}
	return found, nil
}

// foundExample is an example with what a move needs to know.
type foundExample struct {
	id, frame int
	lemma     string
}

// findExample takes a number for an example's own id, and anything else for that of its target.
func (v *view) findExample(field string, ref corpus.ID) (foundExample, error) {
	condition, args := `e.id = ?`, []any{strings.TrimPrefix(ref.String(), "#")}
	if !frames.LooksLikeID(ref.String()) {
		condition = `target_id = ? OR target_id IS NULL AND (SELECT source || ':' || (offset + e.start) FROM passages WHERE id = passage) = ?`
		args = []any{toJSON(ref), ref.String()}
	}
	found, err := database.All(v, func(f *foundExample) []any { return []any{&f.id, &f.frame, &f.lemma} },
		`SELECT e.id, frame, lemma FROM examples e JOIN prototypes p ON p.id = prototype WHERE `+condition+` LIMIT 2`, args...)
	switch {
	case err != nil:
		return foundExample{}, err
	case len(found) == 0:
		return foundExample{}, fault.New(fault.Absent, field, "no example is %.100q", ref)
	case len(found) > 1:
		return foundExample{}, fault.New(fault.Conflicting, field, "examples %d and %d both have the target id %.100q; give one of those numbers", found[0].id, found[1].id, ref)
	}
	return found[0], nil
}
