package split

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/syntax"
)

// Learn fits a model to the sentences and words of a treebank.
func Learn(documents []syntax.Document, rng *rand.Rand) *Model {
	m := &Model{Cuts: learnCuts(documents), Classes: learnClasses(documents)}
	var examples []example
	for i, document := range documents {
		examples = append(examples, m.examples(document)...)
		if i%8 == 0 { // corpora are often stored already split into words
			examples = append(examples, m.examples(spacedOut(document))...)
		}
	}
	m.Weights = make([]byte, weightCount)
	for i, w := range fit(examples, rng) {
		m.Weights[i] = byte(int8(max(-127, min(127, math.Round(w/weightUnit)))))
	}
	return m
}

type example struct {
	slots []uint32
	yes   bool
}

// examples splits a document with the gold answers, and notes each decision on the way.
func (m *Model) examples(document syntax.Document) (examples []example) {
	wordStarts, sentenceStarts := map[int]bool{}, map[int]bool{}
	for _, sentence := range document.Sentences {
		sentenceStarts[sentence[0].Start] = true
		for _, word := range sentence {
			wordStarts[word.Start] = true
		}
	}
	gold := func(starts map[int]bool) decider {
		return func(f *features, next unit) bool {
			examples = append(examples, example{slices.Clone(f.slots), starts[next.start]})
			return starts[next.start]
		}
	}
	m.paragraphs(document.Text, func(atoms []unit) {
		m.eachSentence(joinAtoms(document.Text, atoms, gold(wordStarts)), gold(sentenceStarts), func([]unit) {})
	})
	return examples
}

// fit is logistic regression by AdaGrad. Dropping features at random keeps the general ones in training.
func fit(examples []example, rng *rand.Rand) []float64 {
	const epochs, rate, dropout = 12, 0.2, 0.2
	weights, squares := make([]float64, weightCount), make([]float64, weightCount)
	var kept []uint32
	for range epochs {
		for _, i := range rng.Perm(len(examples)) {
			sum := 0.0
			kept = kept[:0]
			for _, slot := range examples[i].slots {
				if rng.Float64() >= dropout {
					kept, sum = append(kept, slot), sum+weights[slot]
				}
			}
			gradient := 1/(1+math.Exp(-sum)) - float64(flag(examples[i].yes))
			for _, slot := range kept {
				squares[slot] += gradient * gradient
				weights[slot] -= rate * gradient / math.Sqrt(squares[slot]+0.05)
			}
		}
	}
	return weights
}

// spacedOut returns the document with a space between every two words.
func spacedOut(document syntax.Document) syntax.Document {
	var spaced syntax.Document
	var text strings.Builder
	at := 0
	for _, sentence := range document.Sentences {
		sentence = slices.Clone(sentence)
		for i, word := range sentence {
			text.WriteString(word.Form + " ")
			sentence[i].Start, sentence[i].End = at, at+utf8.RuneCountInString(word.Form)
			at = sentence[i].End + 1
		}
		text.WriteString("\n\n")
		spaced.Sentences, at = append(spaced.Sentences, sentence), at+2
	}
	spaced.Text = text.String()
	return spaced
}

// learnCuts finds runs of letters that are two words at least twice, such as "cannot" and "dont".
func learnCuts(documents []syntax.Document) map[string]int {
	cuts, seen := map[string]int{}, map[string]bool{}
	for sentence := range syntax.Sentences(documents) {
		for i := 1; i < len(sentence); i++ {
			first := syntax.Fold(sentence[i-1].Form)
			if run := first + syntax.Fold(sentence[i].Form); !sentence.SpaceBefore(i) && firstRun(run) == run {
				if seen[run] {
					cuts[run] = len(first)
				}
				seen[run] = true
			}
		}
	}
	return cuts
}

// learnClasses leaves out rare forms, so that training meets unknown ones as real text does.
func learnClasses(documents []syntax.Document) map[string]string {
	const leastCount = 3
	tags := syntax.Tally[string, string]{}
	for sentence := range syntax.Sentences(documents) {
		for _, word := range sentence {
			tags.Add(syntax.Fold(word.Form), word.XPOS)
		}
	}
	return tags.Usual(leastCount)
}
