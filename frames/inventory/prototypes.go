package inventory

import (
	"cmp"
	"database/sql/driver"
	"encoding/binary"
	"math"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/database"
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
