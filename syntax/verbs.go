package syntax

import "iter"

// Verb is a lexical verb: any but an auxiliary or the copula.
type Verb struct {
	Word     int    // its index in the sentence
	Particle int    // the index of "off" in "take it off", or -1
	Lemma    string // folded, with the particle
}

// Verbs returns the verbs of an analysed sentence, in order.
func (s Sentence) Verbs() (verbs []Verb) {
	for i, word := range s {
		if word.UPOS == "VERB" {
			verbs = append(verbs, s.Verb(i))
		}
	}
	return verbs
}

// Verb takes word i for a verb. One with two particles gets the first.
func (s Sentence) Verb(i int) Verb {
	verb := Verb{Word: i, Particle: -1, Lemma: Fold(s[i].Lemma)}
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
