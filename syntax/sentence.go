// Package syntax has sentences, words and trees, as Universal Dependencies defines them.
package syntax

import (
	"iter"
	"sort"
	"strings"
)

// Word is a syntactic word: "don't" is two. Start and End count code points into its document.
type Word struct {
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Form     string `json:"form"`
	Lemma    string `json:"lemma"`
	UPOS     string `json:"upos"`
	XPOS     string `json:"xpos"   doc:"The Penn Treebank tag."`
	Features string `json:"feats"  doc:"As in CoNLL-U, but empty where there are none."`
	Head     int    `json:"head"   doc:"The head's place in the sentence, counted from 1; 0 for the root."`
	Label    string `json:"deprel"`
}

// Relation returns the word's label without its subtype.
func (w Word) Relation() string {
	relation, _, _ := strings.Cut(w.Label, ":")
	return relation
}

// Sentence is one or more words.
type Sentence []Word

// Span returns the code points that the sentence covers.
func (s Sentence) Span() (start, end int) { return s[0].Start, s[len(s)-1].End }

// SpaceBefore reports whether word i is set off from what comes before it.
func (s Sentence) SpaceBefore(i int) bool { return i == 0 || s[i].Start > s[i-1].End }

// Text spells some of the words, with one space wherever two do not touch.
func (s Sentence) Text(words []int) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 && s[word].Start > s[words[i-1]].End {
			text.WriteByte(' ')
		}
		text.WriteString(s[word].Form)
	}
	return text.String()
}

// String spells all the words.
func (s Sentence) String() string {
	words := make([]int, len(s))
	for i := range words {
		words[i] = i
	}
	return s.Text(words)
}

func (s Sentence) hasCycle() bool {
	reachedFrom := make([]int, len(s)+1)
	for start := 1; start <= len(s); start++ {
		at := start
		for ; at != 0 && reachedFrom[at] == 0; at = s[at-1].Head {
			reachedFrom[at] = start
		}
		if reachedFrom[at] == start {
			return true
		}
	}
	return false
}

// Document is a text with its sentences.
type Document struct {
	ID        string
	Text      string
	Sentences []Sentence
}

// Sentences yields the sentences of all the documents.
func Sentences(documents []Document) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		for _, document := range documents {
			for _, sentence := range document.Sentences {
				if !yield(sentence) {
					return
				}
			}
		}
	}
}

// Locate finds the first word that overlaps the code points from start up to end.
func Locate(sentences []Sentence, start, end int) (sentence, word int, ok bool) {
	sentence = sort.Search(len(sentences), func(i int) bool { _, last := sentences[i].Span(); return last > start })
	if sentence == len(sentences) {
		return 0, 0, false
	}
	s := sentences[sentence]
	word = sort.Search(len(s), func(i int) bool { return s[i].End > start })
	return sentence, word, s[word].Start < end
}
