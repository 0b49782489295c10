package inventory

import (
	"cmp"

	"github.com/evoke-nlp/evoke/internal/database"
)

// Detail is a frame with how it is used.
type Detail struct {
	Frame
	Subjects     []Count   `json:"subjects" doc:"The ten most frequent, as they would be in the active voice."`
	Objects      []Count   `json:"objects"`
	Prepositions []Count   `json:"prepositions"`
	OneIn        int       `json:"one_in,omitzero" doc:"Those three were counted in one example of so many. Absent if in all."`
	Examples     []Example `json:"examples" doc:"The most typical first, with each verb in proportion to its count."`
}

// Count is how often a word occurs.
type Count struct {
	Word  string `json:"word"`
	Count int    `json:"count"`
}

// Show returns a frame in detail. Its subjects, objects and prepositions follow the page's lemma too.
func (inv *Inventory) Show(ref Ref, page Page) (detail Detail, err error) {
	err = inv.readPage(ref, page, func(v *view, row frameRow, page Page) error {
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
	d, size, step := Detail{Frame: frame}, frame.Size, 1
	if page.Lemma != "" {
		size = frame.count(page.Lemma)
	}
	if page.Sample > 0 && size > page.Sample { // the ids are in the index, so the other rows are never read
		step = (size + page.Sample - 1) / page.Sample
		d.OneIn = step
	}
	var errs [4]error
	commonest := func(word, from string) ([]Count, error) {
		return database.All(v, func(c *Count) []any { return []any{&c.Word, &c.Count} },
			`SELECT `+word+`, count(*) FROM `+from+` WHERE e.id % ?3 = 0 AND `+word+` IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10`, frame.ID, page.Lemma, step)
	}
	d.Subjects, errs[0] = commonest("subject", members)
	d.Objects, errs[1] = commonest("object", members)
	d.Prepositions, errs[2] = commonest("value", members+`, json_each(prepositions)`)
	d.Examples, errs[3] = v.concordance(frame.ID, page)
	return d, cmp.Or(errs[:]...)
}
