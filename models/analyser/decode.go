package analyser

import (
	"slices"
	"strings"
	"unicode"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/models/bert"
)

// decode turns a window's scores into its words' annotations.
func (a *Analyser) decode(w *Window, scores Scores) error {
	for _, m := range scores.Matrices() {
		if !bert.Finite(m.Data) {
			return bert.ErrNotFinite
		}
	}
	s := w.sentence
	for i := range w.Words() {
		row, at := i+1, w.from+i
		word, marked := &s.Words[at], s.marked[at]
		tag := best(a.heads.tags, scores.tags.Row(row), func(t tag) bool {
			if t.upos == "VERB" {
				return marked || strings.ContainsFunc(word.Form, unicode.IsLetter)
			}
			return !marked
		})
		word.UPOS, word.XPOS, word.Features = tag.upos, tag.xpos, tag.features
		word.Lemma = a.rules.Lemmatiser.Lemma(s.Words, at)
		word.Label = best(a.heads.labels, scores.labels.Row(row), func(label string) bool { return label != "root" })
		s.senses[at] = [senseScores]float32(scores.senses.Row(row))
		if word.UPOS == "VERB" && s.Frames != nil {
			s.Frames[at] = cluster.Unit(slices.Clone(scores.frames.Row(row)))
		}
	}
	attach(s.Words[w.from:w.from+w.Words()], w.from, scores.arcs)
	return nil
}

// best returns the allowed class with the highest score.
func best[T any](classes []T, scores []float32, allowed func(T) bool) T {
	top := -1
	for i, score := range scores {
		if (top < 0 || score > scores[top]) && allowed(classes[i]) {
			top = i
		}
	}
	return classes[top]
}
