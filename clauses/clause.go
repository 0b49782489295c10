package clauses

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/syntax"
)

// Span is a start and an end in code points. The end is exclusive.
type Span [2]int

// Clause is a subordinate clause and its main clause, marked in one sentence.
type Clause struct {
	Text        string `json:"text"`
	Connective  string `json:"connective,omitzero" doc:"Empty for a participial clause. It lies in neither list of spans."`
	Main        []Span `json:"main"`
	Subordinate []Span `json:"subordinate"`
}

// Pair is two clauses without their sentence.
type Pair struct {
	Main        string `json:"main"`
	Connective  string `json:"connective,omitzero"`
	Subordinate string `json:"subordinate"`
}

// Clause makes a sentence of the pair.
func (p Pair) Clause() Clause {
	main, subordinate := strings.TrimRight(p.Main, " ."), p.Subordinate
	link := " " + p.Connective + " "
	if strings.TrimSpace(p.Connective) == "" {
		link = ", "
	}
	end, start := utf8.RuneCountInString(main), utf8.RuneCountInString(main+link)
	return Clause{main + link + subordinate, p.Connective, []Span{{0, end}}, []Span{{start, start + utf8.RuneCountInString(subordinate)}}}
}

// First returns the first text that the paper's classifier reads. The second is the main clause.
func (p Pair) First(withConnective bool) string {
	if withConnective {
		return p.Connective + " " + p.Subordinate
	}
	return p.Subordinate
}

// Pair returns the words of each part.
func (p Parts) Pair(s syntax.Sentence) Pair {
	return Pair{s.Text(p.Main), syntax.Fold(s.Text(p.Connective)), s.Text(p.Subordinate)}
}

// Pair returns the words of a checked clause.
func (c Clause) Pair() Pair {
	text := []rune(c.Text)
	quote := func(spans []Span) string {
		parts := make([]string, len(spans))
		for i, span := range spans {
			parts[i] = string(text[span[0]:span[1]])
		}
		return strings.Join(parts, " ")
	}
	return Pair{quote(c.Main), c.Connective, quote(c.Subordinate)}
}

// Check refuses spans that are missing, or not within the text.
func (c Clause) Check() error {
	const mostSpans = 100
	length := utf8.RuneCountInString(c.Text)
	for i, spans := range [][]Span{c.Main, c.Subordinate} {
		field := []string{"main", "subordinate"}[i]
		switch {
		case len(spans) == 0 || slices.ContainsFunc(spans, func(s Span) bool { return s[0] == s[1] }):
			return fault.Invalid(field, "is missing or empty")
		case len(spans) > mostSpans:
			return fault.TooLarge(field, "has %d spans, and the limit is %d", len(spans), mostSpans)
		case slices.ContainsFunc(spans, func(s Span) bool { return s[0] < 0 || s[1] < s[0] || s[1] > length }):
			return fault.Invalid(field, "must have spans [start, end] within the text's %d code points", length)
		}
	}
	return nil
}

// Locate finds the clause's parts among the words of its text.
func (c Clause) Locate(s syntax.Sentence) (Parts, error) {
	p := Parts{Main: wordsIn(s, c.Main), Subordinate: wordsIn(s, c.Subordinate)}
	if len(p.Main) == 0 {
		return p, fault.Invalid("main", "has no word")
	} else if len(p.Subordinate) == 0 {
		return p, fault.Invalid("subordinate", "has no word")
	}
	// The connective's place is the one nearest to the clause's start.
	run, nearest := wordsOf(c.Connective), len(s)
	for from := range s {
		if distance := max(from+len(run)-p.Subordinate[0], p.Subordinate[0]-from-len(run)); distance < nearest {
			if words := runAt(s, run, from); words != nil {
				p.Connective, nearest = words, distance
			}
		}
	}
	return p, nil
}

// Features returns the three lists of words whose mean states the analyser's sense head reads.
// A clause with no connective has its own first word stand in.
func (p Parts) Features() [3][]int {
	if len(p.Connective) == 0 {
		p.Connective = p.Subordinate[:1]
	}
	return [3][]int{p.Connective, p.Main, p.Subordinate}
}

func wordsIn(s syntax.Sentence, spans []Span) (words []int) {
	for i, word := range s {
		if slices.ContainsFunc(spans, func(span Span) bool { return word.Start < span[1] && word.End > span[0] }) {
			words = append(words, i)
		}
	}
	return words
}

// Spans returns a span for each run of adjacent words.
func Spans(s syntax.Sentence, words []int) (spans []Span) {
	for i, word := range words {
		if i > 0 && words[i-1] == word-1 {
			spans[len(spans)-1][1] = s[word].End
		} else {
			spans = append(spans, Span{s[word].Start, s[word].End})
		}
	}
	return spans
}
