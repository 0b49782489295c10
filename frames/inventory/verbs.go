package inventory

import (
	"slices"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// VerbCount is a verb over all the frames of an inventory.
type VerbCount struct {
	Lemma  string `json:"lemma"`
	Count  int    `json:"count"  doc:"Of its examples."`
	Frames int    `json:"frames" doc:"How many have it."`
}

// Verbs returns those that have search in them. They are sorted by count (the default), frames or lemma,
// except that the very verb searched for comes first.
func (inv *Inventory) Verbs(search, sort string) (verbs []VerbCount, err error) {
	order, known := map[string]string{"": `2 DESC`, "count": `2 DESC`, "frames": `3 DESC, 2 DESC`, "lemma": `1`}[sort]
	if !known {
		return nil, fault.Invalid("sort", "must be count, frames or lemma")
	}
	err = inv.read(func(v *view) error {
		verbs, err = database.All(v, func(c *VerbCount) []any { return []any{&c.Lemma, &c.Count, &c.Frames} },
			`SELECT lemma, sum(count), count(DISTINCT frame) FROM prototypes WHERE frame != 0 AND count > 0 AND instr(lemma, ?1)
			GROUP BY 1 ORDER BY lemma != ?1, `+order+`, 1`, corpus.FoldLemma(search))
		return err
	})
	return verbs, err
}

// Division is how the examples of one verb divide among frames.
type Division struct {
	Lemma  string  `json:"lemma"`
	Count  int     `json:"count"`
	Shares []Share `json:"shares" doc:"The largest first."`
}

// Share is the part of a verb that one frame has.
type Share struct {
	Frame    Frame     `json:"frame"`
	Count    int       `json:"count"`
	Examples []Example `json:"examples" doc:"The most typical."`
}

// Divide gives each share up to so many examples.
func (inv *Inventory) Divide(lemma string, examples int) (d Division, err error) {
	d.Lemma = corpus.FoldLemma(lemma)
	err = inv.read(func(v *view) error {
		rows, err := v.framesWith(d.Lemma)
		if err != nil {
			return err
		}
		found, err := v.describe(rows, `frame IN (`+framesOfVerb+`)`, d.Lemma)
		for i := 0; i < len(found) && err == nil; i++ {
			share := Share{Frame: found[i], Count: found[i].count(d.Lemma)}
			share.Examples, err = v.concordance(share.Frame.ID, Page{Lemma: d.Lemma, Limit: examples})
			d.Shares, d.Count = append(d.Shares, share), d.Count+share.Count
		}
		return err
	})
	slices.SortStableFunc(d.Shares, descending(func(s Share) int { return s.Count }))
	return d, err
}
