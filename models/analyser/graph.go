package analyser

import (
	"slices"

	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/models/bert"
)

// Shapes in comments use B for a batch's windows, N for their words and W for the most words in one.
// Both count the roots.
const (
	firstInput = "first"       // [N], the row of each word's first token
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

// build adds the heads to a graph whose rows have the given states.
// Its outputs are the fields of Scores, in order.
func (h *heads) build(m *onnx.Model, states onnx.Value) {
	first, last := m.Input(firstInput, onnx.Int32, "words"), m.Input(lastInput, onnx.Int32, "words")
	padding, unpadding := m.Input(padInput, onnx.Int32, "B", "W"), m.Input(unpadInput, onnx.Int32, "words")
	kinds := m.Input(kindsInput, onnx.Int32, "B", "W", "W")

	hidden := func(l bert.Linear, x onnx.Value) onnx.Value { return l.Activated(m, bert.GELU, x) }
	pad := func(x onnx.Value) onnx.Value { return m.Op("Gather", x, padding) } // [N,·] → [B,W,·]

	x := m.Op("Mul", m.Op("Add", m.Op("Gather", states, first), m.Op("Gather", states, last)), onnx.Scalar[float32](0.5)) // [N,H]

	dependent := hidden(h.dependent, x)
	distance := bert.Linear{Weight: h.distance.Weight, Bias: slices.Clone(h.distance.Bias)}
	distance.Bias[never] = neverScore
	match := m.Op("com.microsoft.FusedMatMul", pad(h.arc.Plain(m, dependent)), pad(hidden(h.head, x)), onnx.Int("transB", 1), onnx.Float("alpha", 0.25))
	arcs := m.Op("Add", match, m.Op("GatherElements", pad(distance.Plain(m, dependent)), kinds, onnx.Int("axis", 2))) // [B,W,W]

	likeliest := m.Op("Softmax", m.Op("Mul", arcs, onnx.Scalar[float32](sharpness)))
	governors := m.Op("MatMul", likeliest, pad(hidden(h.governor, x))) // [B,W,·]
	word, governor := hidden(h.word, x), m.Op("Gather", m.Op("Reshape", governors, onnx.Vector[int64](-1, headWidth)), unpadding)
	pair := m.Op("Concat", word, governor, m.Op("Mul", word, governor), onnx.Int("axis", 1))

	m.Output(arcs)
	m.Output(h.label.Plain(m, hidden(h.pair, pair))) // [N,labels]
	m.Output(h.tag.Plain(m, hidden(h.form, x)))      // [N,tags]
	m.Output(h.frame.Plain(m, x))                    // [N,FrameWidth]
	m.Output(h.sense.Plain(m, x))                    // [N,senseScores]
}
