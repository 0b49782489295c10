package analyser

import (
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/models/bert"
)

// hiddenContext is how many pieces a hidden verb keeps on each side. Training kept from 6 to 14.
const hiddenContext = 12

// Glance reads only the frame vectors of some words. That spares the others the last layer and the heads.
type Glance struct {
	Input // with only those words, and no root
	// Frames are unit vectors like those of Sentence.Frames, once RunGlances has run.
	Frames [][]float32
}

// Glance returns one with no words yet.
func (w *Window) Glance() *Glance { return &Glance{Input: Input{IDs: w.IDs, Types: w.Types}} }

// Add asks for a word of the window's sentence, and returns its index in Frames.
func (g *Glance) Add(w *Window, word int) int {
	first, last := w.First[word-w.from+1], w.Last[word-w.from+1]
	if i := slices.Index(g.First, first); i >= 0 {
		return i
	}
	g.First, g.Last = append(g.First, first), append(g.Last, last)
	return len(g.First) - 1
}

// Hide returns the near context of one word of a prepared sentence, with a mask token in the word's place.
func (a *Analyser) Hide(s *Sentence, word int) *Glance {
	w := s.window(word)
	first, last, end := int(w.First[word-w.from+1]), int(w.Last[word-w.from+1]), len(w.IDs)-1
	from, to := max(first-hiddenContext, 1), min(last+1+hiddenContext, end)
	cut := func(values []int32, standIn int32) []int32 {
		return slices.Concat(values[:1], values[from:first], []int32{standIn}, values[last+1:to], values[end:])
	}
	mask := []int32{int32(first - from + 1)}
	return &Glance{Input: Input{IDs: cut(w.IDs, a.base.Tokenizer.Mask()), Types: cut(w.Types, w.Types[first]), First: mask, Last: mask}}
}

// RunGlances sets the Frames of each.
func (a *Analyser) RunGlances(batch []*Glance) error {
	inputs := make([]Input, len(batch))
	for i, g := range batch {
		inputs[i] = g.Input
	}
	scores, err := a.Forward(inputs)
	if err != nil {
		return err
	}
	for i, s := range scores {
		if !bert.Finite(s.frames.Data) {
			return bert.ErrNotFinite
		}
		for row := range s.frames.Rows {
			batch[i].Frames = append(batch[i].Frames, cluster.Unit(slices.Clone(s.frames.Row(row))))
		}
	}
	return nil
}
