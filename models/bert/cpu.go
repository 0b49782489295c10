package bert

import "github.com/evoke-nlp/evoke/gpu/onnx"

// cpuBackend pads for attention alone, because the CPU has no kernel for packed tokens.
type cpuBackend struct{ width int }

const (
	padInput     = "pad"     // [B,S], the token at each padded place
	unpadInput   = "unpad"   // [T], the padded place of each token
	lengthsInput = "lengths" // [B]
)

func (cpuBackend) declare(m *onnx.Model) {
	m.Input(padInput, onnx.Int32, "B", "S")
	m.Input(unpadInput, onnx.Int32, "T")
	m.Input(lengthsInput, onnx.Int32, "B")
}

func (cpuBackend) describe(lengths []int32, longest int, inputs map[string]onnx.Tensor) {
	unpad, _ := paddedPlaces(lengths, longest)
	pad := make([]int32, len(lengths)*longest) // padding repeats token 0, which the lengths mask out
	for token, place := range unpad {
		pad[place] = int32(token)
	}
	inputs[padInput] = onnx.NewTensor(pad, len(lengths), longest)
	inputs[unpadInput] = onnx.Vector(unpad...)
	inputs[lengthsInput] = onnx.Vector(lengths...)
}

func (c cpuBackend) attend(g *onnx.Graph, q, k, v onnx.Value, heads int) onnx.Value {
	pad := func(x onnx.Value) onnx.Value { return g.Op("Gather", x, onnx.Value(padInput)) } // [B,S,H]
	context := g.Op("com.microsoft.MultiHeadAttention", pad(q), pad(k), pad(v), onnx.Omitted,
		onnx.Value(lengthsInput), onnx.Int("num_heads", heads))
	flat := g.Op("Reshape", context, onnx.Vector(-1, int64(c.width))) // [B·S,H]
	return g.Op("Gather", flat, onnx.Value(unpadInput))               // [T,H]
}

// Three plain operators take a quarter of the time of the CPU's fused SkipLayerNormalization.
func (cpuBackend) addNorm(g *onnx.Graph, y, bias, skip, scale, shift onnx.Value, epsilon float32) onnx.Value {
	sum := g.Op("Add", g.Op("Add", y, bias), skip)
	return g.Op("LayerNormalization", sum, scale, shift, onnx.Float("epsilon", epsilon))
}
