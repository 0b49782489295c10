package analyser

import (
	"slices"

	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/models/bert"
)

// Network is the analyser's graph alone, from tokens to scores. It is safe for concurrent use.
type Network struct {
	heads   *heads
	encoder *bert.Encoder
}

// NewNetwork merges the adapter into base, which it leaves as it is, and loads the graph.
func NewNetwork(base *bert.Weights, options bert.Options) (*Network, error) {
	adapted, heads, err := adapt(base)
	if err != nil {
		return nil, err
	}
	options.Heads = heads.build
	encoder, err := bert.NewEncoder(adapted, options)
	return &Network{heads, encoder}, err
}

// Close frees the graph. No Forward may be under way.
func (n *Network) Close() error { return n.encoder.Close() }

// Scores are the outputs for one window. Row i is for its word i, and row 0 for the root.
type Scores struct{ arcs, labels, tags, frames, senses bert.Matrix }

// Matrices returns all the outputs, in the graph's order.
func (s Scores) Matrices() []bert.Matrix {
	return []bert.Matrix{s.arcs, s.labels, s.tags, s.frames, s.senses}
}

// Forward runs one batch.
func (n *Network) Forward(batch []Input) ([]Scores, error) {
	sequences, words, widest := make([]*bert.Sequence, len(batch)), 0, 0
	for i, in := range batch {
		sequences[i] = in.Sequence()
		words, widest = words+len(in.First), max(widest, len(in.First))
	}
	room := func(rows, cols int) bert.Matrix {
		return bert.Matrix{Rows: rows, Cols: cols, Data: make([]float32, rows*cols)}
	}
	all := Scores{
		room(len(batch)*widest, widest), room(words, len(n.heads.labels)), room(words, len(n.heads.tags)),
		room(words, FrameWidth), room(words, senseScores),
	}
	tensors := []onnx.Tensor{onnx.NewTensor(all.arcs.Data, len(batch), widest, widest)}
	for _, m := range all.Matrices()[1:] {
		tensors = append(tensors, onnx.NewTensor(m.Data, m.Rows, m.Cols))
	}
	if err := n.encoder.RunHeads(sequences, layOut(batch, sequences, widest), tensors...); err != nil {
		return nil, err
	}

	each, from := make([]Scores, len(batch)), 0
	for i, in := range batch {
		count := len(in.First)
		each[i] = Scores{
			all.arcs.Slice(i*widest, count), all.labels.Slice(from, count), all.tags.Slice(from, count),
			all.frames.Slice(from, count), all.senses.Slice(from, count),
		}
		from += count
	}
	return each, nil
}

func layOut(batch []Input, sequences []*bert.Sequence, widest int) map[string]onnx.Tensor {
	var first, last, unpad []int32
	pad, kinds := make([]int32, len(batch)*widest), slices.Repeat([]int32{never}, len(batch)*widest*widest)
	rows := 0
	for b, in := range batch {
		rowOf := func(token int32) int32 {
			at, _ := slices.BinarySearch(sequences[b].Rows, token)
			return int32(rows + at)
		}
		for word := range in.First {
			place := b*widest + word
			pad[place], unpad = int32(len(first)), append(unpad, int32(place))
			first, last = append(first, rowOf(in.First[word])), append(last, rowOf(in.Last[word]))
			row := kinds[place*widest:]
			for head := range in.First {
				row[head] = int32(min(max(head-word, -reach), reach) + reach)
			}
			row[0], row[word] = root, never
		}
		rows += len(sequences[b].Rows)
	}
	return map[string]onnx.Tensor{
		firstInput: onnx.Vector(first...), lastInput: onnx.Vector(last...),
		padInput: onnx.NewTensor(pad, len(batch), widest), unpadInput: onnx.Vector(unpad...),
		kindsInput: onnx.NewTensor(kinds, len(batch), widest, widest),
	}
}
