package analyser

import (
	"slices"

	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/models/bert"
)

// Shapes in comments use B for a batch's windows, N for their words and W for the most words in one.
// Both count the roots.
const (
	firstInput = "first"       // [N], each word's first token
	lastInput  = "last"        // [N], and its last
	padInput   = "pad_words"   // [B,W], the word at each padded place
	unpadInput = "unpad_words" // [N], the padded place of each word
	kindsInput = "kinds"       // [B,W,W], for each word, what kind of candidate each head is
)

// The kinds of candidate head are the distances from −reach to reach, then these two.
const (
	reach = 16
	root  = 2*reach + 1
	never = 2*reach + 2 // padding, or the word itself

	neverScore = -1e4
	// A word's label is chosen for its likeliest head. A sharp softmax picks that head within the graph.
	sharpness = 8
)

// build adds the heads to a graph whose tokens have the given states, [T,H].
// Its outputs are those of the type outputs, in order.
func (h *heads) build(m *onnx.Model, states onnx.Value) {
	first, last := m.Input(firstInput, onnx.Int32, "words"), m.Input(lastInput, onnx.Int32, "words")
	padding, unpadding := m.Input(padInput, onnx.Int32, "B", "W"), m.Input(unpadInput, onnx.Int32, "words")
	kinds := m.Input(kindsInput, onnx.Int32, "B", "W", "W")

	product := func(l bert.Linear, x onnx.Value) onnx.Value {
		return m.Op("com.microsoft.FusedMatMul", x, onnx.NewTensor(l.Weight.Data, l.Weight.Rows, l.Weight.Cols), onnx.Int("transB", 1))
	}
	linear := func(l bert.Linear, x onnx.Value) onnx.Value {
		return m.Op("Add", product(l, x), onnx.Vector(l.Bias...))
	}
	hidden := func(l bert.Linear, x onnx.Value) onnx.Value {
		return m.Op("com.microsoft.BiasGelu", product(l, x), onnx.Vector(l.Bias...))
	}
	pad := func(x onnx.Value) onnx.Value { return m.Op("Gather", x, padding) } // [N,·] → [B,W,·]

	x := m.Op("Mul", m.Op("Add", m.Op("Gather", states, first), m.Op("Gather", states, last)), onnx.Scalar[float32](0.5)) // [N,H]

	dependent := hidden(h.dependent, x)
	distance := bert.Linear{Weight: h.distance.Weight, Bias: slices.Clone(h.distance.Bias)}
	distance.Bias[never] = neverScore
	match := m.Op("com.microsoft.FusedMatMul", pad(linear(h.arc, dependent)), pad(hidden(h.head, x)), onnx.Int("transB", 1), onnx.Float("alpha", 0.25))
	arcs := m.Op("Add", match, m.Op("GatherElements", pad(linear(distance, dependent)), kinds, onnx.Int("axis", 2))) // [B,W,W]

	likeliest := m.Op("Softmax", m.Op("Mul", arcs, onnx.Scalar[float32](sharpness)))
	governors := m.Op("MatMul", likeliest, pad(hidden(h.governor, x))) // [B,W,·]
	word, governor := hidden(h.word, x), m.Op("Gather", m.Op("Reshape", governors, onnx.Vector[int64](-1, headWidth)), unpadding)
	pair := m.Op("Concat", word, governor, m.Op("Mul", word, governor), onnx.Int("axis", 1))

	m.Output(arcs)
	m.Output(linear(h.label, hidden(h.pair, pair))) // [N,labels]
	m.Output(linear(h.tag, hidden(h.form, x)))      // [N,tags]
	m.Output(linear(h.frame, x))                    // [N,FrameWidth]
}

// outputs are the scores for one window. Row i is for its word i, and row 0 for the root.
type outputs struct{ arcs, labels, tags, frames bert.Matrix }

// forward runs one batch.
func (a *Analyser) forward(batch []Input) ([]outputs, error) {
	sequences, words, widest := make([]*bert.Sequence, len(batch)), 0, 0
	for i, in := range batch {
		sequences[i] = in.sequence()
		words, widest = words+len(in.First), max(widest, len(in.First))
	}
	room := func(rows, cols int) bert.Matrix {
		return bert.Matrix{Rows: rows, Cols: cols, Data: make([]float32, rows*cols)}
	}
	all := outputs{room(len(batch)*widest, widest), room(words, len(a.heads.labels)), room(words, len(a.heads.tags)), room(words, FrameWidth)}
	tensors := []onnx.Tensor{onnx.NewTensor(all.arcs.Data, len(batch), widest, widest)}
	for _, m := range []bert.Matrix{all.labels, all.tags, all.frames} {
		tensors = append(tensors, onnx.NewTensor(m.Data, m.Rows, m.Cols))
	}
	if err := a.encoder.RunHeads(sequences, layOut(batch, widest), tensors...); err != nil {
		return nil, err
	}

	each, from := make([]outputs, len(batch)), 0
	for i, in := range batch {
		n := len(in.First)
		each[i] = outputs{all.arcs.Slice(i*widest, n), all.labels.Slice(from, n), all.tags.Slice(from, n), all.frames.Slice(from, n)}
		from += n
	}
	return each, nil
}

func layOut(batch []Input, widest int) map[string]onnx.Tensor {
	var first, last, unpad []int32
	pad, kinds := make([]int32, len(batch)*widest), slices.Repeat([]int32{never}, len(batch)*widest*widest)
	tokens := int32(0)
	for b, in := range batch {
		for word := range in.First {
			place := b*widest + word
			pad[place], unpad = int32(len(first)), append(unpad, int32(place))
			first, last = append(first, tokens+in.First[word]), append(last, tokens+in.Last[word])
			row := kinds[place*widest:]
			for head := range in.First {
				row[head] = int32(min(max(head-word, -reach), reach) + reach)
			}
			row[0], row[word] = root, never
		}
		tokens += int32(len(in.IDs))
	}
	return map[string]onnx.Tensor{
		firstInput: onnx.Vector(first...), lastInput: onnx.Vector(last...),
		padInput: onnx.NewTensor(pad, len(batch), widest), unpadInput: onnx.Vector(unpad...),
		kindsInput: onnx.NewTensor(kinds, len(batch), widest, widest),
	}
}
