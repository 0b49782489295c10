package inventory

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Detail is a frame with how it is used.
type Detail struct {
	Frame
	Subjects     []Count   `json:"subjects" doc:"The ten most frequent, as they would be in the active voice."`
	Objects      []Count   `json:"objects"`
	Prepositions []Count   `json:"prepositions"`
	Examples     []Example `json:"examples" doc:"The most typical first, with each verb in proportion to its count."`
}

// Count is how often a word occurs.
type Count struct {
	Word  string `json:"word"`
	Count int    `json:"count"`
}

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
	Offset, Limit int
}

// Show returns a frame in detail. Its subjects, objects and prepositions follow the page's lemma too.
func (inv *Inventory) Show(ref Ref, page Page) (detail Detail, err error) {
	if page.Lemma = corpus.FoldLemma(page.Lemma); page.Limit < 0 {
		return detail, fault.Invalid("examples", "is negative")
	}
	err = inv.read(func(v *view) error {
		row, err := v.findFrame("frame", ref)
		if err != nil {
			return err
		}
		described, err := v.describe([]frameRow{row}, `frame = ?`, row.ID)
		if err != nil {
			return err
		}
		detail, err = v.detail(described[0], page)
		return err
	})
	return detail, err
}

// members is the examples e of frame ?1, with their prototypes p. Unless ?2 is empty, it is their lemma.
const members = `prototypes p JOIN examples e ON e.prototype = p.id AND p.frame = ?1 AND ?2 IN ('', p.lemma)`

func (v *view) detail(frame Frame, page Page) (Detail, error) {
	d := Detail{Frame: frame}
	var errs [4]error
	commonest := func(word, from string) ([]Count, error) {
		return database.All(v, func(c *Count) []any { return []any{&c.Word, &c.Count} },
			`SELECT `+word+`, count(*) FROM `+from+` WHERE `+word+` IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10`, frame.ID, page.Lemma)
	}
	d.Subjects, errs[0] = commonest("subject", members)
	d.Objects, errs[1] = commonest("object", members)
	d.Prepositions, errs[2] = commonest("value", members+`, json_each(prepositions)`)
	d.Examples, errs[3] = v.typicalExamples(frame.ID, page)
	return d, cmp.Or(errs[:]...)
}

// typicalExamples ranks each example within its prototype, as a share of that prototype's count.
// By typicality alone, the only example of a rare verb would always come first.
func (v *view) typicalExamples(frame int, page Page) ([]Example, error) {
	ids, err := database.Column[int](v, `SELECT e.id FROM `+members+`
		ORDER BY 1.0 * row_number() OVER (PARTITION BY p.id ORDER BY typicality DESC, e.id) / count, e.id LIMIT ?3 OFFSET ?4`,
		frame, page.Lemma, page.Limit, page.Offset)
	if err != nil {
		return nil, err
	}
	return v.examplesByID(ids)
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
