package inventory

import (
	"maps"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// tally is the examples of a prototype, added up.
type tally struct {
	count int
	sum   floats
}

func (t *tally) add(other tally, sign int) {
	if len(t.sum) == 0 {
		t.sum = make(floats, len(other.sum))
	}
	cluster.AddScaled(t.sum, other.sum, float32(sign))
	if t.count += sign * other.count; t.count == 0 {
		clear(t.sum) // of rounding errors
	}
}

// tallies are those of some prototypes, by id.
type tallies map[int]*tally

// add counts an example in, or with a sign of −1 out.
func (t tallies) add(prototype int, vector shard.Vector, sign int) {
	if t[prototype] == nil {
		t[prototype] = &tally{}
	}
	t[prototype].add(tally{1, vector.Floats()}, sign)
}

// directions are those of some prototypes or frames, by id.
type directions map[int][]float32

func (d directions) typicality(prototype int, vector shard.Vector) float64 {
	return round(cluster.Dot(d[prototype], vector.Floats()))
}

// adjust adds changes to their prototypes' tallies, and renews what follows from those.
func (v *view) adjust(changes tallies) (directions, error) {
	ids := slices.Sorted(maps.Keys(changes))
	totals, lemmas, now := make([]tally, len(ids)), make([]string, len(ids)), directions{}
	for i, id := range ids {
		if err := v.QueryRow(`SELECT lemma, count, sum FROM prototypes WHERE id = ?`, id).Scan(&lemmas[i], &totals[i].count, &totals[i].sum); err != nil {
			return nil, err
		}
		if len(totals[i].sum) > 0 && len(totals[i].sum) != len(changes[id].sum) {
			return nil, database.ErrDamaged
		}
		totals[i].add(*changes[id], 1)
		now[id] = cluster.Unit(slices.Clone(totals[i].sum))
	}

	frameNet, err := FrameNet()
	if err != nil {
		return nil, err
	}
	nearest := make([]string, len(ids))
	if frameNet.Space == v.space {
		parallel.For(len(ids), func(i int) { nearest[i] = frameNet.suggest(lemmas[i], now[ids[i]]) })
	}
	for i, id := range ids {
		if err := v.exec(`UPDATE prototypes SET count = ?, sum = ?, framenet = ? WHERE id = ?`, totals[i].count, totals[i].sum, nearest[i], id); err != nil {
			return nil, err
		}
	}
	return now, nil
}

// suggest returns the frame of a whole prototype, or nothing.
func (a *Assigner) suggest(lemma string, direction []float32) string {
	if match, fits := a.matcher.Match(lemma, direction, frames.UnitFit); fits {
		return a.prototypes[match.Index].frameName
	}
	return ""
}
