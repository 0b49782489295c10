package bert

import "github.com/evoke-nlp/evoke/gpu/onnx"

// cudaBackend never pads: its attention kernel reads packed tokens.
type cudaBackend struct{ heads int }

const offsetsInput = "token_offset" // [B,S], the padded places of the real tokens, then those of the padding

func (cudaBackend) declare(m *onnx.Model) {
	m.Input(offsetsInput, onnx.Int32, "B", "S")
	m.Input(boundsInput, onnx.Int32, "bounds")
}

func (cudaBackend) describe(lengths []int32, longest int, inputs map[string]onnx.Tensor) {
	tokens, padding := paddedPlaces(lengths, longest)
	inputs[offsetsInput] = onnx.NewTensor(append(tokens, padding...), len(lengths), longest)
	inputs[boundsInput] = sequenceBounds(lengths)
}

// Separate Q, K and V with no bias input is the form that gets the Flash kernel, with no transposition.
func (c cudaBackend) attend(g *onnx.Graph, q, k, v onnx.Value) onnx.Value {
	return g.Op("com.microsoft.PackedMultiHeadAttention", q, k, v, onnx.Omitted,
		onnx.Value(offsetsInput), onnx.Value(boundsInput), onnx.Int("num_heads", c.heads))
}

func (cudaBackend) gelu(g *onnx.Graph, x, bias onnx.Value) onnx.Value {
	return g.Op("com.microsoft.BiasGelu", x, bias)
}

func (cudaBackend) addNorm(g *onnx.Graph, y, bias, skip, scale, shift onnx.Value, epsilon float32) onnx.Value {
	return g.Op("com.microsoft.SkipLayerNormalization", y, skip, scale, shift, bias, onnx.Float("epsilon", epsilon))
}
