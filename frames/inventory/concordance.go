package inventory

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Example is a stored target.
type Example struct {
	ID       int       `json:"id"`
	TargetID corpus.ID `json:"target_id" doc:"The marked target's own, or DOCUMENT:OFFSET."`
	shard.Passage
	Start      int     `json:"start"      doc:"In text. Add offset for the place in the source."`
	End        int     `json:"end"`
	Lemma      string  `json:"lemma"`
	Typicality float64 `json:"typicality" doc:"The cosine with the mean of its verb's examples in this frame."`

	prototype int
}

// Page picks some of a frame's examples.
type Page struct {
	Lemma         string // if set, only that verb's
	Sort          string // typical (the default), atypical, source, or the words to the left or right of the verb
	Offset, Limit int
	Sample        int // if set, Show counts arguments in about so many examples at most
}

func (p Page) check() error {
	if p.Limit < 0 {
		return fault.Invalid("examples", "is negative")
	}
	return nil
}

// Concordance is a page of a frame's examples.
type Concordance struct {
	Total    int       `json:"total" doc:"Before offset and limit."`
	Examples []Example `json:"examples"`
}

// Examples is quicker than Show for a large frame, since it counts no arguments.
func (inv *Inventory) Examples(ref Ref, page Page) (c Concordance, err error) {
	err = inv.readPage(ref, page, func(v *view, row frameRow, page Page) (err error) {
		if c.Examples, err = v.concordance(row.ID, page); err != nil {
			return err
		}
		return v.QueryRow(`SELECT count(*) FROM `+members, row.ID, page.Lemma).Scan(&c.Total)
	})
	return c, err
}

// readPage finds a frame, and checks a page of it.
func (inv *Inventory) readPage(ref Ref, page Page, do func(*view, frameRow, Page) error) error {
	if err := page.check(); err != nil {
		return err
	}
	page.Lemma = corpus.FoldLemma(page.Lemma)
	return inv.read(func(v *view) error {
		row, err := v.findFrame("frame", ref)
		if err != nil {
			return err
		}
		return do(v, row, page)
	})
}

func (v *view) concordance(frame int, page Page) ([]Example, error) {
	ordered := func(by string) ([]int, error) {
		return database.Column[int](v, `SELECT e.id FROM `+members+` ORDER BY `+by+`, e.id LIMIT ?3 OFFSET ?4`, frame, page.Lemma, page.Limit, page.Offset)
	}
	var ids []int
	var err error
	switch page.Sort {
	case "", "typical":
		// Each is ranked within its prototype, as a share of that prototype's count.
		// By typicality alone, the only example of a rare verb would always come first.
		ids, err = ordered(`1.0 * row_number() OVER (PARTITION BY p.id ORDER BY typicality DESC, e.id) / count`)
	case "atypical":
		ids, err = ordered(`typicality`)
	case "source":
		ids, err = ordered(`e.id`)
	case "left", "right":
		ids, err = v.orderedByContext(frame, page)
	default:
		err = fault.Invalid("sort", "must be typical, atypical, source, left or right")
	}
	if err != nil {
		return nil, err
	}
	return v.examplesByID(ids)
}

// orderedByContext compares the words within 40 characters on one side of the verb, the nearest first.
func (v *view) orderedByContext(frame int, page Page) ([]int, error) {
	type line struct {
		id      int
		context string
	}
	side := `substr(text, end + 1, 40)`
	if page.Sort == "left" {
		side = `substr(text, start + 1, -40)`
	}
	lines, err := database.All(v, func(l *line) []any { return []any{&l.id, &l.context} },
		`SELECT e.id, `+side+` FROM `+members+` JOIN passages ON passages.id = passage`, frame, page.Lemma)
	for i, l := range lines {
		words := strings.FieldsFunc(strings.ToLower(l.context), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
		if page.Sort == "left" {
			slices.Reverse(words)
		}
		lines[i].context = cmp.Or(strings.Join(words, " "), string(unicode.MaxRune)) // those with none come last
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Or(strings.Compare(a.context, b.context), a.id-b.id) })
	var ids []int
	for _, l := range Window(lines, page.Offset, page.Limit) {
		ids = append(ids, l.id)
	}
	return ids, err
}

// Window returns up to limit items from an offset, which may lie beyond the end.
func Window[T any](all []T, offset, limit int) []T {
	rest := all[min(offset, len(all)):]
	return rest[:min(limit, len(rest))]
}

func (v *view) examplesByID(ids []int) ([]Example, error) {
	found, err := v.examples(`e.id IN (SELECT value FROM json_each(?))`, toJSON(ids))
	place := make(map[int]int, len(ids))
	for i, id := range ids {
		place[id] = i
	}
	slices.SortFunc(found, func(a, b Example) int { return place[a.ID] - place[b.ID] })
	return found, err
}

// examples returns those, e, that meet a condition.
func (v *view) examples(condition string, args ...any) (found []Example, err error) {
	var e Example
	var targetID []byte
	err = database.Each(v, `SELECT e.id, target_id, source, offset, text, start, end, lemma, typicality, prototype
		FROM examples e JOIN passages ON passages.id = passage JOIN prototypes p ON p.id = prototype WHERE `+condition, args,
		[]any{&e.ID, &targetID, &e.Source, &e.Offset, &e.Text, &e.Start, &e.End, &e.Lemma, &e.Typicality, &e.prototype}, func() error {
			stored := shard.Example{Passage: e.Passage, Verb: shard.Verb{Start: e.Start}}
			if targetID != nil && json.Unmarshal(targetID, &stored.ID) != nil {
				return database.ErrDamaged
			}
			e.TargetID = stored.Target().ID
			found = append(found, e)
			return nil
		})
	return found, err
}
