package clauses

import (
	"slices"

	"github.com/evoke-nlp/evoke/syntax"
)

// Confusion counts pairs of a gold sense and a chosen one.
type Confusion map[[2]Sense]int

// Add counts one clause.
func (c Confusion) Add(gold, chosen Sense) { c[[2]Sense{gold, chosen}]++ }

// Of returns the counts for some senses together. For none, it returns those for all, whose F1 is the accuracy.
func (c Confusion) Of(senses ...Sense) (a syntax.Agreement) {
	wanted := func(s Sense) bool { return len(senses) == 0 || slices.Contains(senses, s) }
	for pair, n := range c {
		if wanted(pair[0]) {
			a.Gold += n
		}
		if wanted(pair[1]) {
			a.Found += n
		}
		if wanted(pair[0]) && pair[0] == pair[1] {
			a.Right += n
		}
	}
	return a
}

// Classes returns the senses that the gold clauses have, in alphabetical order.
func (c Confusion) Classes() (senses []Sense) {
	for pair := range c {
		senses = append(senses, pair[0])
	}
	slices.Sort(senses)
	return slices.Compact(senses)
}

// Is reports whether a relation found in a clause's text is that clause: the same connective, and V2 in the subordinate part.
func (r Relation) Is(s syntax.Sentence, c Clause) bool {
	return slices.Equal(wordsOf(r.Pair(s).Connective), wordsOf(c.Connective)) && slices.Contains(wordsIn(s, c.Subordinate), r.V2)
}
