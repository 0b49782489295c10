package bert

import (
	"math"
	"slices"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// cpuBackend pads for attention alone, because the CPU has no kernel for packed tokens. Its gathers move
// each head's part of a token, [D], straight to where the products need it, so nothing is transposed.
// That takes half the time of MultiHeadAttention.
type cpuBackend struct{ heads, width int }

const (
	padInput   = "pad"   // [B,heads,S], the part at each padded place
	unpadInput = "unpad" // [T,heads], the padded place of each part
	maskInput  = "mask"  // [B,1,1,S], which adds to the scores
)

func (cpuBackend) declare(m *onnx.Model) {
	m.Input(padInput, onnx.Int32, "B", "heads", "S")
	m.Input(unpadInput, onnx.Int32, "parts")
	m.Input(maskInput, onnx.Float32, "B", "one", "one", "S")
}

func (c cpuBackend) describe(lengths []int32, longest int, inputs map[string]onnx.Tensor) {
	const ruledOut = -1e9
	places, _ := paddedPlaces(lengths, longest)
	pad, unpad := make([]int32, len(lengths)*c.heads*longest), make([]int32, len(places)*c.heads)
	mask := slices.Repeat([]float32{ruledOut}, len(lengths)*longest)
	for token, place := range places {
		sequence, position := int(place)/longest, int(place)%longest
		for head := range c.heads {
			part, padded := token*c.heads+head, (sequence*c.heads+head)*longest+position
			pad[padded], unpad[part] = int32(part), int32(padded)
		}
		mask[place] = 0
	}
	inputs[padInput] = onnx.NewTensor(pad, len(lengths), c.heads, longest)
	inputs[unpadInput] = onnx.Vector(unpad...)
	inputs[maskInput] = onnx.NewTensor(mask, len(lengths), 1, 1, longest)
}

func (c cpuBackend) attend(g *onnx.Graph, q, k, v onnx.Value) onnx.Value {
	size := c.width / c.heads
	gather := func(x onnx.Value, parts string) onnx.Value {
		return g.Op("Gather", g.Op("Reshape", x, onnx.Vector(-1, int64(size))), onnx.Value(parts))
	}
	scale := onnx.Float("alpha", float32(1/math.Sqrt(float64(size))))
	scores := g.Op("com.microsoft.FusedMatMul", gather(q, padInput), gather(k, padInput), onnx.Int("transB", 1), scale) // [B,heads,S,S]
	context := g.Op("MatMul", g.Op("Softmax", g.Op("Add", scores, onnx.Value(maskInput))), gather(v, padInput))         // [B,heads,S,D]
	return g.Op("Reshape", gather(context, unpadInput), onnx.Vector(-1, int64(c.width)))                                // [T,H]
}

// Only the operator without a bias has a kernel for AVX-512, so two take less time than BiasGelu.
func (cpuBackend) gelu(g *onnx.Graph, x, bias onnx.Value) onnx.Value {
	return g.Op("com.microsoft.Gelu", g.Op("Add", x, bias))
}

// Three plain operators take a quarter of the time of the CPU's fused SkipLayerNormalization.
func (cpuBackend) addNorm(g *onnx.Graph, y, bias, skip, scale, shift onnx.Value, epsilon float32) onnx.Value {
	sum := g.Op("Add", g.Op("Add", y, bias), skip)
	return g.Op("LayerNormalization", sum, scale, shift, onnx.Float("epsilon", epsilon))
}
