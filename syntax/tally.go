package syntax

import (
	"cmp"
	"maps"
	"slices"
)

// Tally counts the values that a treebank has for each key, such as the tags of each form.
type Tally[K comparable, V cmp.Ordered] map[K]map[V]int

// Add counts one occurrence.
func (t Tally[K, V]) Add(key K, value V) {
	if t[key] == nil {
		t[key] = map[V]int{}
	}
	t[key][value]++
}

// Ranked returns a key's values, the most frequent first, and how often the key occurred.
func (t Tally[K, V]) Ranked(key K) (values []V, total int) {
	counts := t[key]
	for _, n := range counts {
		total += n
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b V) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }), total
}

// Usual returns the most frequent value of each key that occurred at least so often.
func (t Tally[K, V]) Usual(leastCount int) map[K]V {
	usual := map[K]V{}
	for key := range t {
		if values, total := t.Ranked(key); total >= leastCount {
			usual[key] = values[0]
		}
	}
	return usual
}
