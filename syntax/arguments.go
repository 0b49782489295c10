package syntax

import (
	"slices"
	"strings"
)

// Arguments are the lemmas around a verb, as they would stand in an active main clause. Any may be missing.
type Arguments struct {
	Subject, Object string
	Prepositions    []string
}

// Arguments returns those of word i.
func (s Sentence) Arguments(i int) (a Arguments) {
	verb := s[i]
	passive := strings.Contains(verb.Features, "Voice=Pass")
	for d := range s.NearDependents(i) {
		switch label := s[d].Label; {
		case label == "nsubj":
			a.Subject = s.referent(d, i)
		case label == "obl:agent":
			a.Subject = s[d].Lemma
		case label == "obj" || label == "nsubj:pass":
			a.Object = s.referent(d, i)
		case s[d].Relation() == "obl":
			if p := s.preposition(d); p != "" && !slices.Contains(a.Prepositions, p) {
				a.Prepositions = append(a.Prepositions, p)
			}
		}
	}
	// "A house built in May" and "she came and saw" leave the grammatical subject unsaid.
	unsaid := &a.Subject
	if passive {
		unsaid = &a.Object
	}
	switch {
	case *unsaid != "" || verb.Head == 0:
	case verb.Label == "acl" && (passive || verb.XPOS == "VBG"):
		*unsaid = s[verb.Head-1].Lemma
	case verb.Label == "conj":
		*unsaid = s.grammaticalSubject(verb.Head - 1)
	}
	return a
}

func (s Sentence) grammaticalSubject(verb int) string {
	for d := range s.NearDependents(verb) {
		if s[d].Relation() == "nsubj" {
			return s.referent(d, verb)
		}
	}
	return ""
}

// referent returns the lemma of a verb's argument or, for a relative pronoun, that of the noun which it stands for.
func (s Sentence) referent(argument, verb int) string {
	if s[verb].Label == "acl:relcl" && s[verb].Head != 0 && strings.HasPrefix(s[argument].XPOS, "W") {
		return s[s[verb].Head-1].Lemma
	}
	return s[argument].Lemma
}

// preposition returns the one before a noun, in all its words: "in", "out of", "because of".
func (s Sentence) preposition(noun int) string {
	var words []int
	for d := range s.NearDependents(noun) {
		if s[d].Label != "case" || s[d].XPOS == "POS" {
			continue
		}
		words = append(words, d)
		for part := range s.NearDependents(d) {
			if s[part].Label == "fixed" {
				words = append(words, part)
			}
		}
	}
	return Fold(s.Text(words))
}
