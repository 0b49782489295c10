package inventory

import (
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
)

// storedVector is an example, for the sake of its vector.
type storedVector struct {
	example, prototype int
	vector             shard.Vector
}

// eachVector gives use those of the examples e that meet a condition, in the order of their ids.
func (v *view) eachVector(use func(storedVector), condition string, args ...any) error {
	var s storedVector
	return database.Each(v, `SELECT e.id, prototype, vector FROM examples e JOIN vectors ON example = e.id WHERE `+condition+` ORDER BY e.id`,
		args, []any{&s.example, &s.prototype, (*[]byte)(&s.vector)}, func() error {
			err := v.checkWidth(len(s.vector) / 2)
			if err == nil {
				use(s)
			}
			return err
		})
}

func (v *view) vectors(condition string, args ...any) (all []storedVector, err error) {
	err = v.eachVector(func(s storedVector) { all = append(all, s) }, condition, args...)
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
