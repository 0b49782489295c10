// Package split finds the sentences and words of English text, in linear time.
//
// Rules cut the text into atoms. One logistic regression then decides which touching atoms are one
// word, and another where sentences end. Both were learned from treebanks, by Learn.
package split

import (
	"unicode"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/syntax"
)

const (
	weightCount = 1 << 20
	weightUnit  = 1.0 / 24
)

// Model is safe for concurrent use. Its fields are for storing it.
type Model struct {
	Weights []byte            `json:"weights"` // signed multiples of weightUnit
	Cuts    map[string]int    `json:"cuts"`    // where a folded run of letters may be two words
	Classes map[string]string `json:"classes"` // the usual Penn tag of each frequent folded form
}

// Split returns the sentences of text, which must be valid UTF-8. Only the words' offsets and forms are set.
// Every character that is not a space or a control character is in exactly one word.
func (m *Model) Split(text string) []syntax.Sentence {
	var sentences []syntax.Sentence
	decide := func(f *features, _ unit) bool {
		sum := 0
		for _, slot := range f.slots {
			sum += int(int8(m.Weights[slot]))
		}
		return sum > 0
	}
	m.paragraphs(text, func(atoms []unit) {
		m.eachSentence(joinAtoms(text, atoms, decide), decide, func(words []unit) {
			sentence := make(syntax.Sentence, len(words))
			for i, word := range words {
				sentence[i] = syntax.Word{Start: word.start, End: word.end, Form: text[word.from:word.to]}
			}
			sentences = append(sentences, sentence)
		})
	})
	return sentences
}

// A decider says whether a word, or a sentence, starts with next.
type decider func(f *features, next unit) bool

func joinAtoms(text string, atoms []unit, startsWord decider) []unit {
	var f features
	var words []unit
	for i, atom := range atoms {
		if !atom.spaced && !emphasis(atoms, i) {
			if f.wordGap(atoms, i); !startsWord(&f, atom) {
				last := &words[len(words)-1]
				last.to, last.end, last.folded = atom.to, atom.end, ""
				continue
			}
		}
		words = append(words, atom)
	}
	for i := range words {
		if word := &words[i]; word.folded == "" {
			word.describe(text[word.from:word.to])
		}
	}
	return words
}

// emphasis reports a gap between a word and an underscore at its edge, as in _really_.
// E-books and Markdown have them, and treebanks do not.
func emphasis(atoms []unit, i int) bool {
	inWord := func(at, gap int) bool {
		if at < 0 || at >= len(atoms) || atoms[gap].spaced {
			return false
		}
		r, _ := utf8.DecodeRuneInString(atoms[at].folded)
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return atoms[i-1].folded == "_" && inWord(i, i) && !inWord(i-2, i-1) || atoms[i].folded == "_" && inWord(i-1, i) && !inWord(i+1, i+1)
}

func (m *Model) eachSentence(words []unit, startsSentence decider, use func(words []unit)) {
	tags, classes := make([]string, len(words)), make([]hash, len(words))
	for i, word := range words {
		tags[i] = m.Classes[word.folded]
		classes[i] = hashText(tags[i]).with(1)
	}
	var f features
	var c context
	for i, word := range words {
		if i > 0 {
			if f.sentenceGap(words, classes, i, c); startsSentence(&f, word) {
				use(words[i-c.words : i])
				c = context{}
			}
		}
		c.take(word, tags[i])
	}
	use(words[len(words)-c.words:])
}
