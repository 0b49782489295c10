package bert

import (
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// quantised multiplies in int8 with ONNX Runtime's operators, on any processor.
type quantised struct {
	*smoother
	unsigned bool // store weights as uint8, for processors on which int8 products saturate
}

// int8ProductsSaturate reports an x86 processor without VNNI. There, pairs of uint8×int8 products
// are summed in 16 bits and can overflow. The slower uint8×uint8 kernel is exact.
func int8ProductsSaturate() bool {
	return runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI
}

func (q quantised) multiply(g *onnx.Graph, from origin, matrices ...Matrix) products {
	factors, weightZero := q.factors(from, matrices), onnx.Omitted
	if q.unsigned {
		weightZero = g.Const(onnx.Scalar(middle))
	}
	weights, scales := make([]onnx.Value, len(matrices)), make([]onnx.Value, len(matrices))
	for i, m := range matrices {
		data, scale := quantise(factors, m)
		weights[i], scales[i] = g.Const(q.transpose(data, m.Rows, m.Cols)), g.Const(onnx.Vector(scale...))
	}

	return func(g *onnx.Graph, x onnx.Value) []onnx.Value {
		if from == fromNorm {
			x = g.Op("Mul", x, onnx.Vector(reciprocals(factors)...))
		}
		least, zeroByte := from.levels()
		magnitudes := x
		if from != fromActivation { // whose negative values are all within least
			magnitudes = g.Op("Abs", x)
		}
		peak := g.Op("Max", g.Op("ReduceMax", magnitudes, onnx.Vector[int64](1)), onnx.Scalar(least)) // [rows,1]
		unit, zero := g.Const(onnx.Scalar(1/float32(255-zeroByte))), g.Const(onnx.Scalar(zeroByte))
		steps := g.Op("Reshape", g.Op("Mul", peak, unit), onnx.Vector[int64](-1)) // [rows]
		bytes := g.Op("QuantizeLinear", x, steps, g.Op("Expand", zero, g.Op("Shape", steps)), onnx.Int("axis", 0))
		results := make([]onnx.Value, len(weights))
		for i := range weights {
			product := g.Op("com.microsoft.MatMulIntegerToFloat", bytes, weights[i], unit, scales[i], zero, weightZero)
			results[i] = g.Op("Mul", product, peak)
		}
		return results
	}
}

// transpose returns weights as the runtime takes them: [inputs, outputs].
func (q quantised) transpose(weights []int8, outputs, inputs int) onnx.Tensor {
	const block = 64 // outputs; a cache line of the result
	t, offset := onnx.NewTensor(make([]int8, len(weights)), inputs, outputs), uint8(0)
	if q.unsigned {
		t.Type, offset = onnx.Uint8, middle
	}
	parallel.Runs(outputs, block, func(from, to int) {
		for i := from; i < to; i++ {
			for j, w := range weights[i*inputs:][:inputs] {
				t.Data[j*outputs+i] = uint8(w) + offset
			}
		}
	})
	return t
}
