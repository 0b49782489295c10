package clauses

import (
	"slices"

	"github.com/evoke-nlp/evoke/syntax"
)

// negated reports whether a clause is denied. A skeleton has no arguments, so its predicate also bears the
// negation of "nobody came" and "we have no key".
func negated(s syntax.Sentence, predicate int) bool {
	for i := range s.NearDependents(predicate) {
		if denies(s, i) {
			return true
		}
	}
	return false
}

func denies(s syntax.Sentence, word int) bool {
	is := func(lemmas ...string) bool { return slices.Contains(lemmas, syntax.Fold(s[word].Lemma)) }
	within := func(offset int, run ...string) bool { return runAt(s, run, word-offset) != nil }
	switch s[word].Relation() {
	case "advmod":
		return is("not", "never", "neither", "nor") && !within(0, "not", "only") && !within(0, "not", "that") && !within(2, "whether", "or", "not") ||
			within(1, "no", "longer")
	case "det", "cc":
		return is("no", "neither", "nor")
	case "nsubj", "obj":
		isNo := func(d int) bool { return (s[d].Label == "det" || s[d].Label == "cc:preconj") && denies(s, d) }
		return is("nobody", "nothing", "none", "neither") || slices.ContainsFunc(slices.Collect(s.NearDependents(word)), isNo)
	}
	return false
}
