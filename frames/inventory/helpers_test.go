package inventory

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

var testSpace = Space{Model: "test@1"}

// along returns a vector near one of eight axes.
func along(axis int, seed uint64) []float32 {
	rng, v := rand.New(rand.NewPCG(seed, 0)), make([]float32, 8)
	for i := range v {
		v[i] = 0.1 * float32(rng.NormFloat64())
	}
	v[axis]++
	return cluster.Unit(v)
}

// uses returns examples of a verb around an axis.
func uses(lemma, label string, axis, count int) (examples []shard.Example) {
	for i := range count {
		examples = append(examples, shard.Example{
			Passage: shard.Passage{Source: "doc", Offset: 1000*axis + 20*i, Text: fmt.Sprintf("Zoë %s it %d", lemma, i)},
			Verb:    shard.Verb{Start: 4, End: 4 + len(lemma), Lemma: lemma, Label: label, Subject: "Zoë", Prepositions: []string{"for"}},
			Frame:   shard.Pack(along(axis, uint64(100*len(lemma)+i))),
		})
	}
	return examples
}

func withSet(t testkit.T, examples []shard.Example, use func(*shard.Set) error) error {
	draft, err := shard.OpenDraft("")
	testkit.Must(t, err)
	defer draft.Close()
	testkit.Must(t, draft.Put(0, "", examples))
	testkit.Must(t, draft.Finish(shard.Header{Share: shard.Whole, Blocks: 1}))
	return use(draft.Set())
}

// create makes an inventory in which each example has its label's frame.
func create(t testkit.T, path string, examples []shard.Example) *Inventory {
	var units []frames.Unit
	var unitOf []int
	for i, e := range examples {
		if i == 0 || e.Lemma != examples[i-1].Lemma || e.Label != examples[i-1].Label {
			units = append(units, frames.Unit{LexicalUnit: frames.LexicalUnit{Lemma: e.Lemma}, Frame: e.Label})
		}
		units[len(units)-1].Count++
		unitOf = append(unitOf, len(units)-1)
	}
	testkit.Must(t, withSet(t, examples, func(set *shard.Set) error {
		return Create(context.Background(), path, true, Contents{Examples: set, Space: testSpace, Units: units, UnitOf: unitOf})
	}))
	inv, err := Open(path)
	testkit.Must(t, err)
	return inv
}

// sample has the frames Getting (1), Arriving (2) and Singing (3).
func sample() (all []shard.Example) {
	for _, group := range [][]shard.Example{uses("get", "Getting", 0, 6), uses("acquire", "Getting", 0, 3), uses("get", "Arriving", 1, 4), uses("sing", "Singing", 2, 2)} {
		all = append(all, group...)
	}
	return all
}

func createSample(t *testing.T) *Inventory {
	inv := create(t, filepath.Join(t.TempDir(), "a ?#%.evoke"), sample())
	t.Cleanup(func() { testkit.Must(t, inv.Close()) })
	return inv
}

// add gives each verb that fits no frame one of its own.
func add(t testkit.T, inv *Inventory, examples []shard.Example) error {
	return withSet(t, examples, func(set *shard.Set) error {
		_, err := inv.Add(context.Background(), set, testSpace, func(indices []int, taken frames.Names) ([]frames.Unit, []int, error) {
			var verbs []string
			for _, i := range indices {
				verbs = append(verbs, examples[i].Lemma)
			}
			c := frames.FromLabels(verbs, verbs)
			return c.Units(verbs, taken), c.UnitOf, nil
		})
		return err
	})
}

func ref(text string) Ref { return corpus.NewID(text) }

func refs(texts ...string) (all []Ref) {
	for _, text := range texts {
		all = append(all, ref(text))
	}
	return all
}

// listing reads like "1 Getting [{get 6} {acquire 3}]; ".
func listing(t testkit.T, inv *Inventory) (text string) {
	all, err := inv.Frames(Filter{})
	testkit.Must(t, err)
	for _, f := range all {
		text += fmt.Sprint(f.ID, " ", f.Name, " ", f.LexicalUnits, "; ")
	}
	return text
}

func frameOf(t testkit.T, inv *Inventory, lemma string, vector []float32) string {
	a, err := inv.Assigner(nil)
	testkit.Must(t, err)
	if evoked := a.Assign(lemma, vector); evoked.Frame != nil {
		return *evoked.Frame
	}
	return "-"
}

// state is all that users have put into an inventory. It also checks what follows from that.
func state(t testkit.T, inv *Inventory) string {
	var text bytes.Buffer
	testkit.Must(t, inv.read(func(v *view) error {
		var integrity, rows string
		testkit.Must(t, v.QueryRow(`PRAGMA integrity_check`).Scan(&integrity))
		testkit.Must(t, v.QueryRow(`SELECT json_array(
			(SELECT json_group_array(json_array(id, name, definition)) FROM (SELECT * FROM frames ORDER BY id)),
			(SELECT json_group_array(json_array(id, frame, lemma, pinned, count)) FROM (SELECT * FROM prototypes ORDER BY id)),
			(SELECT json_group_array(json_array(id, prototype, passage)) FROM (SELECT * FROM examples ORDER BY id)),
			(SELECT count(*) FROM passages), (SELECT count(*) FROM vectors))`).Scan(&rows))
		text.WriteString(rows)

		stored, err := v.vectors(`true`)
		want := tallies{}
		for _, s := range stored {
			want.add(s.prototype, s.vector, 1)
		}
		for id, sum := range want {
			var got tally
			var orphan bool
			testkit.Must(t, v.QueryRow(`SELECT count, sum, frame != 0 AND frame NOT IN (SELECT id FROM frames) FROM prototypes WHERE id = ?`, id).Scan(&got.count, &got.sum, &orphan))
			if integrity != "ok" || orphan || got.count != sum.count || math.Sqrt(cluster.SquaredDistance(got.sum, sum.sum)) > 1e-3 {
				t.Fatalf("integrity is %s, and prototype %d (without a frame: %v) has %v, not %v", integrity, id, orphan, got, sum)
			}
		}
		return err
	}))
	return text.String()
}
