package syntax

// Scores count agreement with gold documents, as the CoNLL 2018 shared task does: a word counts only
// if both sides have one over the same characters, and labels are compared without their subtypes.
type Scores struct {
	Sentences, Words, UPOS, XPOS, Features, Lemmas, UAS, LAS Agreement
}

// Agreement is the counts behind one score.
type Agreement struct{ Right, Found, Gold int }

// Precision is the share of those found that are right.
func (a Agreement) Precision() float64 { return float64(a.Right) / float64(max(a.Found, 1)) }

// Recall is the share of the gold ones that were found.
func (a Agreement) Recall() float64 { return float64(a.Right) / float64(max(a.Gold, 1)) }

// F1 is between 0 and 1.
func (a Agreement) F1() float64 { return 2 * float64(a.Right) / float64(max(a.Found+a.Gold, 1)) }

func (a *Agreement) add(found, gold int) { a.Found, a.Gold = a.Found+found, a.Gold+gold }

func (a *Agreement) count(right bool) {
	if right {
		a.Right++
	}
}

type span struct{ start, end int }

// attached is a word with its head's span, which is empty for the root.
type attached struct {
	Word
	head span
}

// Add scores the sentences found in one text against the gold ones.
func (s *Scores) Add(found, gold []Sentence) {
	foundSentences, foundWords := bySpan(found)
	goldSentences, goldWords := bySpan(gold)
	s.Sentences.add(len(found), len(gold))
	for sentence := range foundSentences {
		s.Sentences.count(goldSentences[sentence])
	}

	for _, a := range []*Agreement{&s.Words, &s.UPOS, &s.XPOS, &s.Features, &s.Lemmas, &s.UAS, &s.LAS} {
		a.add(countWords(found), countWords(gold))
	}
	for at, got := range foundWords {
		want, ok := goldWords[at]
		if !ok {
			continue
		}
		s.Words.Right++
		s.UPOS.count(got.UPOS == want.UPOS)
		s.XPOS.count(got.XPOS == want.XPOS)
		s.Features.count(got.Features == want.Features)
		s.Lemmas.count(got.Lemma == want.Lemma || want.Lemma == "_")
		s.UAS.count(got.head == want.head)
		s.LAS.count(got.head == want.head && got.Relation() == want.Relation())
	}
}

func bySpan(sentences []Sentence) (spans map[span]bool, words map[span]attached) {
	spans, words = map[span]bool{}, map[span]attached{}
	for _, sentence := range sentences {
		start, end := sentence.Span()
		spans[span{start, end}] = true
		for _, word := range sentence {
			a := attached{Word: word}
			if word.Head > 0 {
				a.head = span{sentence[word.Head-1].Start, sentence[word.Head-1].End}
			}
			words[span{word.Start, word.End}] = a
		}
	}
	return spans, words
}

func countWords(sentences []Sentence) (n int) {
	for _, sentence := range sentences {
		n += len(sentence)
	}
	return n
}
