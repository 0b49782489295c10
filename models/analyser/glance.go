package analyser

import (
	"slices"

	"github.com/evoke-nlp/evoke/models/bert"
)

// hiddenContext is how many pieces a hidden verb keeps on each side. Training kept from 6 to 14.
const hiddenContext = 12

// Hidden is the near context of a verb, with a mask token in the verb's place.
type Hidden struct {
	Input
	// Frame is a unit vector like those of Sentence.Frames, once RunHidden has run.
	Frame []float32
}

// Hide returns the context of one word of a prepared sentence.
func (a *Analyser) Hide(s *Sentence, word int) *Hidden {
	w := s.window(word)
	first, last, end := int(w.First[word-w.from+1]), int(w.Last[word-w.from+1]), len(w.IDs)-1
	from, to := max(first-hiddenContext, 1), min(last+1+hiddenContext, end)
	cut := func(values []int32, standIn int32) []int32 {
		return slices.Concat(values[:1], values[from:first], []int32{standIn}, values[last+1:to], values[end:])
	}
	words := []int32{0, int32(first - from + 1)}
	return &Hidden{Input: Input{IDs: cut(w.IDs, a.base.Tokenizer.Mask()), Types: cut(w.Types, w.Types[first]), First: words, Last: words}}
}

// RunHidden sets the Frame of each verb.
func (a *Analyser) RunHidden(batch []*Hidden) error {
	inputs := make([]Input, len(batch))
	for i, h := range batch {
		inputs[i] = h.Input
	}
	scores, err := a.Forward(inputs)
	for i, s := range scores {
		if batch[i].Frame = bert.Normalise(slices.Clone(s.frames.Row(1))); !bert.Finite(batch[i].Frame) {
			return bert.ErrNotFinite
		}
	}
	return err
}
