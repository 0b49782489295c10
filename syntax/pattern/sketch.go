package pattern

import (
	"hash/maphash"
	"slices"
	"strings"
)

// sketch is a Bloom filter of values. Most patterns ask for a word or a label that most sentences lack, and it rules those out at once.
type sketch [32]uint64

var sketchSeed = maphash.MakeSeed()

func (s *sketch) add(value string) {
	bit := maphash.String(sketchSeed, value) % uint64(64*len(s))
	s[bit/64] |= 1 << (bit % 64)
}

func (s *sketch) meets(other *sketch) bool {
	var shared uint64
	for i := range s {
		shared |= s[i] & other[i]
	}
	return shared != 0
}

// sketched are the attributes whose values are in a tree's sketch.
var sketched = []string{"LOWER", "LEMMA", "DEP", "POS", "TAG"}

// sketchesOf returns one for each attribute that lists the values a word may have.
func sketchesOf(attributes map[string]any) (sketches []*sketch) {
	for name, value := range attributes {
		list := any([]any{value})
		if conditions, ok := value.(map[string]any); ok {
			list = conditions["IN"]
		}
		name = strings.ToUpper(name)
		if values, ok := listOf[string](list); ok && slices.Contains(sketched, name) {
			s := &sketch{}
			for _, value := range values {
				s.add(canonical(name, value))
			}
			sketches = append(sketches, s)
		}
	}
	return sketches
}
