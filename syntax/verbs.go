package syntax

// particleReach is how many words may stand between a verb and its particle. The treebanks have few above ten.
const particleReach = 32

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
	for p := max(i-particleReach, 0); p < min(i+particleReach, len(s)); p++ {
		if s[p].Head == i+1 && s[p].Label == "compound:prt" {
			verb.Particle, verb.Lemma = p, verb.Lemma+" "+Fold(s[p].Lemma)
			break
		}
	}
	return verb
}
