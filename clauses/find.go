package clauses

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/evoke-nlp/evoke/syntax"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

// Relation is a construction in a sentence, whose words it names by their index.
type Relation struct {
	*Construction
	V1, V2 int
	Parts
	Choice // for the caller to make

	nodes int // in its shape
}

// Parts are the words of a relation, each list in order.
type Parts struct{ Connective, Main, Subordinate []int }

// Find returns the relations of a sentence in the order of their V2. A predicate is V2 of at most one: the most specific.
func (l *Lexicon) Find(s syntax.Sentence) ([]Relation, error) {
	tree, best := pattern.NewTree(s), map[int]Relation{}
	for _, shape := range l.shapes {
		matches, err := shape.Matches(tree)
		if err != nil {
			return nil, fmt.Errorf("a shape of the lexicon %w", err)
		}
		for _, match := range matches {
			for r := range shape.relations(s, match) {
				if rival, ok := best[r.V2]; !ok || compareSpecificity(r, rival) > 0 {
					best[r.V2] = r
				}
			}
		}
	}

	connecting := map[int]bool{} // in "provided that", the participle opens a clause and is not one
	for _, r := range best {
		for _, word := range r.Connective {
			connecting[word] = true
		}
	}
	var relations []Relation
	for _, r := range best {
		if connecting[r.V2] {
			continue
		}
		if r.divide(tree); len(r.Main) > 0 && len(r.Subordinate) > 0 {
			relations = append(relations, r)
		}
	}
	slices.SortFunc(relations, func(a, b Relation) int { return a.V2 - b.V2 })
	return relations, nil
}

// compareSpecificity prefers a longer connective, then a shape of more nodes. The rest only keeps the lexicon's order from mattering.
func compareSpecificity(a, b Relation) int {
	return cmp.Or(len(a.Connective)-len(b.Connective), a.nodes-b.nodes,
		slices.Compare(b.Connective, a.Connective), cmp.Compare(b.Name, a.Name), b.V1-a.V1)
}

// relations yields a relation for each connective that stands at a match's anchors.
func (s *shape) relations(words syntax.Sentence, match []int) iter.Seq[Relation] {
	return func(yield func(Relation) bool) {
		key := ""
		if len(s.anchors) > 0 {
			key = syntax.Fold(words[match[s.anchors[0]]].Form)
		}
		for _, u := range s.uses[key] {
			r := Relation{Construction: u.Construction, V1: match[s.v1], V2: match[s.v2], nodes: s.Len()}
			for i, run := range u.connective {
				r.Connective = append(r.Connective, runAround(words, run, match[s.anchors[i]])...)
			}
			slices.Sort(r.Connective)
			whole := len(slices.Compact(slices.Clone(r.Connective))) == len(u.connective.words())
			if whole && r.V1 != r.V2 && !slices.Contains(r.Connective, r.V1) && !slices.Contains(r.Connective, r.V2) && !yield(r) {
				return
			}
		}
	}
}

// runAround returns the words that spell a run and include the anchor, or nil.
func runAround(s syntax.Sentence, run []string, anchor int) []int {
	for from := anchor - len(run) + 1; from <= anchor; from++ {
		if words := runAt(s, run, from); words != nil {
			return words
		}
	}
	return nil
}

func runAt(s syntax.Sentence, run []string, from int) (words []int) {
	if from < 0 || from+len(run) > len(s) {
		return nil
	}
	for i, form := range run {
		if syntax.Fold(s[from+i].Form) != form {
			return nil
		}
		words = append(words, from+i)
	}
	return words
}

// divide sets the clauses: V2's subtree, and V1's without it. Neither has the connective, or punctuation at an edge.
func (r *Relation) divide(t *pattern.Tree) {
	outermost := r.V2 // in "if it rains or if it snows", the first clause is no part of the main one either
	for t.Sentence[outermost].Label == "conj" && t.Head(outermost) != r.V1 && t.Head(outermost) >= 0 {
		outermost = t.Head(outermost)
	}
	r.Subordinate, r.Main = r.clause(t, r.V2, r.V1), r.clause(t, r.V1, outermost)
}

func (r *Relation) clause(t *pattern.Tree, top, without int) []int {
	words := []int{top}
	t.Descend(top, func(word int) bool {
		// A word this far off is in a run-on sentence, where each clause would otherwise list all that follows it.
		const farthest = 256
		within := word != without && max(word-top, top-word) <= farthest
		if within && !slices.Contains(r.Connective, word) {
			words = append(words, word)
		}
		return within
	})
	slices.Sort(words)
	isEdge := func(word int) bool {
		return t.Sentence[word].UPOS == "PUNCT" || t.Sentence[word].Label == "cc" && t.Head(word) == top
	}
	for len(words) > 0 && isEdge(words[0]) {
		words = words[1:]
	}
	for len(words) > 0 && isEdge(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}
