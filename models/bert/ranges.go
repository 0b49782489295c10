package bert

import (
	"errors"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// measureRanges runs sample in fp32 and returns, for each multiplication of a norm's output, in the
// builder's order, the largest magnitude seen in each channel.
func measureRanges(w *Weights, sample []*Sequence) ([][]float32, error) {
	for _, s := range sample {
		if err := s.check(w.limits()); err != nil {
			return nil, err
		}
	}
	w, sample = withOwnVocabulary(w, sample)
	watcher := &watcher{multiplier: float32s}
	b := builder{Weights: w, steps: newOperators(w, gpu.CPU, FP32).with(watcher)} // no exits, since only the main graph can have outputs
	session, err := gpu.NewSessionForOneRun(func(m *onnx.Model) {
		b.build(m)
		for _, peak := range watcher.peaks {
			m.Output(peak)
		}
	})
	if err != nil {
		return nil, err
	}

	outputs := []onnx.Tensor{onnx.NewTensor(make([]float32, len(sample)*w.Width()), len(sample), 1, w.Width())}
	for _, r := range watcher.ranges {
		outputs = append(outputs, onnx.NewTensor(r, 1, len(r)))
	}
	err = session.Run(pack(sample, Pass{Layer: len(w.Layers), Mean: true}, len(w.Layers), b.steps), outputs...)
	return watcher.ranges, errors.Join(err, session.Close())
}

// withOwnVocabulary cuts the table of words, which may be most of a model, down to the sample's tokens.
func withOwnVocabulary(w *Weights, sample []*Sequence) (*Weights, []*Sequence) {
	cut, renumbered := *w, make([]*Sequence, len(sample))
	cut.Words = Matrix{Cols: w.Width()}
	for i, s := range sample {
		renumbered[i] = Whole(make([]int32, len(s.IDs)))
		renumbered[i].Types = s.Types
		for j, id := range s.IDs {
			renumbered[i].IDs[j] = int32(cut.Words.Rows)
			cut.Words.Rows, cut.Words.Data = cut.Words.Rows+1, append(cut.Words.Data, w.Words.Row(int(id))...)
		}
	}
	return &cut, renumbered
}

// watcher is a multiplier that also takes the column peaks of what it is given.
type watcher struct {
	multiplier
	peaks  []onnx.Value
	ranges [][]float32 // room for the value of each of peaks
}

func (w *watcher) multiply(g *onnx.Graph, from origin, matrices ...Matrix) products {
	product := w.multiplier.multiply(g, from, matrices...)
	if from != fromNorm {
		return product
	}
	return func(g *onnx.Graph, x onnx.Value) []onnx.Value {
		w.peaks = append(w.peaks, g.Op("ReduceMax", g.Op("Abs", x), onnx.Vector[int64](0)))
		w.ranges = append(w.ranges, make([]float32, matrices[0].Cols))
		return product(g, x)
	}
}
