package inventory

import (
	"cmp"
	"database/sql/driver"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// floats is a column of little-endian float32.
type floats []float32

func (f floats) Value() (driver.Value, error) {
	return binary.Append([]byte{}, binary.LittleEndian, []float32(f))
}

// maxSum is beyond any sum of unit vectors, and far below where their squares overflow.
const maxSum = 1e12

func (f *floats) Scan(column any) error {
	bytes, _ := column.([]byte)
	*f = make(floats, len(bytes)/4)
	for i := range *f {
		(*f)[i] = math.Float32frombits(binary.LittleEndian.Uint32(bytes[4*i:]))
		if x := (*f)[i]; !(-maxSum <= x && x <= maxSum) {
			return database.ErrDamaged
		}
	}
	return nil
}

type loadedPrototype struct {
	frames.Prototype
	id, frame int
	frameName string
}

// prototypes returns those that have examples and meet a condition, in the order of their ids.
func (v *view) prototypes(condition string, args ...any) ([]loadedPrototype, error) {
	all, err := database.All(v, func(p *loadedPrototype) []any {
		return []any{&p.id, &p.frame, &p.frameName, &p.Lemma, &p.Count, &p.Pinned, (*floats)(&p.Direction)}
	}, `SELECT p.id, frame, coalesce(name, ''), lemma, count, pinned, sum
		FROM prototypes p LEFT JOIN frames f ON f.id = frame WHERE count > 0 AND `+condition+` ORDER BY p.id`, args...)
	for _, p := range all {
		if err := v.checkWidth(len(p.Direction)); err != nil {
			return nil, err
		}
		cluster.Unit(p.Direction)
	}
	return all, err
}

// checkWidth refuses a stored vector that is empty, or unlike the others. SQLite would not notice.
func (v *view) checkWidth(width int) error {
	if v.width = cmp.Or(v.width, width); width == 0 || width != v.width {
		return database.ErrDamaged
	}
	return nil
}

// sizeOf counts the examples of some prototypes.
func sizeOf(prototypes []loadedPrototype) (size int) {
	for _, p := range prototypes {
		size += p.Count
	}
	return size
}

// frameDirections returns the mean of each frame that has a verb, by the frame's id.
func (v *view) frameDirections() (directions, error) {
	prototypes, err := v.prototypes(`frame != 0`)
	means := directions{}
	for _, p := range prototypes {
		if means[p.frame] == nil {
			means[p.frame] = make([]float32, len(p.Direction))
		}
		cluster.AddScaled(means[p.frame], p.Direction, float32(p.Count))
	}
	for _, mean := range means {
		cluster.Unit(mean)
	}
	return means, err
}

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

// storedVector is an example, for the sake of its vector.
type storedVector struct {
	example, prototype int
	vector             shard.Vector
}

// vectors returns those of the examples e that meet a condition, in the order of their ids.
func (v *view) vectors(condition string, args ...any) ([]storedVector, error) {
	all, err := database.All(v, func(s *storedVector) []any { return []any{&s.example, &s.prototype, (*[]byte)(&s.vector)} },
		`SELECT e.id, prototype, vector FROM examples e JOIN vectors ON example = e.id WHERE `+condition+` ORDER BY e.id`, args...)
	for _, s := range all {
		err = cmp.Or(err, v.checkWidth(len(s.vector)/2))
	}
	return all, err
}

// place moves examples to a prototype, and returns where they were.
func (v *view) place(examples []int, prototype int) (were map[int][]int, err error) {
	moved, err := v.vectors(`e.id IN (SELECT value FROM json_each(?))`, toJSON(examples))
	if err != nil {
		return nil, err
	}
	changes, were := tallies{}, map[int][]int{}
	for _, m := range moved {
		changes.add(m.prototype, m.vector, -1)
		changes.add(prototype, m.vector, 1)
		were[m.prototype] = append(were[m.prototype], m.example)
	}
	now, err := v.adjust(changes)
	for i := 0; i < len(moved) && err == nil; i++ {
		m := moved[i]
		err = v.exec(`UPDATE examples SET prototype = ?, typicality = ? WHERE id = ?`, prototype, now.typicality(prototype, m.vector), m.example)
	}
	return were, err
}
