package syntax

import (
	"iter"
	"strings"
)

// Verb is a lexical verb: any but an auxiliary or the copula.
type Verb struct {
	Word     int    // its index in the sentence
	Particle int    // the index of "off" in "take it off", or -1
	Lemma    string // folded, with the particle
}

// Verbs returns the verbs of an analysed sentence, in order.
func (s Sentence) Verbs() (verbs []Verb) {
	for i, word := range s {
		if word.UPOS == "VERB" && !s.isFossil(i) {
			verbs = append(verbs, s.Verb(i))
		}
	}
	return verbs
}

// isFossil reports a participle that tells of no event: one in a name, as in "United States", or that of "according to".
func (s Sentence) isFossil(i int) bool {
	word := s[i]
	modifiesName := (word.Label == "amod" || word.Label == "compound") && word.Head > 0 && s[word.Head-1].UPOS == "PROPN"
	return modifiesName && ShapeOf(word.Form) == Title || strings.EqualFold(word.Form, "according")
}

// Verb takes word i for a verb. One with two particles gets the first.
func (s Sentence) Verb(i int) Verb {
	verb := Verb{Word: i, Particle: -1, Lemma: Fold(s[i].Lemma)}
	if len(verb.Lemma) > 1 { // a prefix that became a word of its own leaves its hyphen
		verb.Lemma = strings.TrimPrefix(verb.Lemma, "-")
	}
	for p := range s.NearDependents(i) {
		if s[p].Label == "compound:prt" {
			verb.Particle, verb.Lemma = p, verb.Lemma+" "+Fold(s[p].Lemma)
			break
		}
	}
	return verb
}

// NearDependents yields the dependents of a word that are near enough to be its particle or its negation,
// in time that does not grow with the sentence.
func (s Sentence) NearDependents(word int) iter.Seq[int] {
	const reach = 32
	return func(yield func(int) bool) {
		for i := max(word-reach, 0); i < min(word+reach, len(s)); i++ {
			if s[i].Head == word+1 && !yield(i) {
				return
			}
		}
	}
}
