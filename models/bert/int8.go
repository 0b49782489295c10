package bert

import (
	"runtime"
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// quantised multiplies in 8 bits, with one scale for each token and one for each output channel.
// A scale for the whole batch would be faster, but would make a result depend on its batch-mates.
//
// A few channels of a norm's output are far larger than the rest and would use up a token's 8 bits.
// So each is divided by a factor that its weights are multiplied by, which leaves the product as it
// was (SmoothQuant: Xiao et al., 2023). The other inputs gain nothing from that.
type quantised struct {
	ranges   [][]float32 // from measureRanges; each multiplication of a norm's output takes the next
	unsigned bool        // store weights as uint8, for processors on which int8 products saturate
}

// int8ProductsSaturate reports an x86 processor without VNNI. There, pairs of uint8×int8 products
// are summed in 16 bits and can overflow. The slower uint8×uint8 kernel is exact.
func int8ProductsSaturate() bool {
	return runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI
}

const (
	// middle is the byte that stands for 0 where values are as often negative as positive.
	middle = uint8(128)
	// smallestPeak keeps a row of zeros from being divided by zero.
	smallestPeak = 1e-12

	// No activation function goes below −activationDip, so most of the 256 levels can go to positive values.
	activationDip  = 0.171
	activationZero = uint8(32)
)

func (q *quantised) multiply(g *onnx.Graph, from origin, matrices ...Matrix) products {
	factors := slices.Repeat([]float32{1}, matrices[0].Cols)
	if from == fromNorm {
		factors, q.ranges = smoothingFactors(q.ranges[0], matrices), q.ranges[1:]
	}
	weightType, weightZero := onnx.Int8, onnx.Omitted
	if q.unsigned {
		weightType, weightZero = onnx.Uint8, g.Const(onnx.Scalar(middle))
	}
	weights, scales := make([]onnx.Value, len(matrices)), make([]onnx.Value, len(matrices))
	for i, m := range matrices {
		data, scale := quantise(m, factors, q.unsigned)
		t := onnx.NewTensor(data, m.Cols, m.Rows)
		t.Type = weightType
		weights[i], scales[i] = g.Const(t), g.Const(onnx.Vector(scale...))
	}

	return func(g *onnx.Graph, x onnx.Value) []onnx.Value {
		if from == fromNorm {
			x = g.Op("Mul", x, onnx.Vector(reciprocals(factors)...))
		}
		peak, zeroByte := peaks(g, x, from) // [rows,1]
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

// peaks returns, for each row of x, the value that byte 255 stands for, and the byte that stands for 0.
// Nothing is ever clipped.
func peaks(g *onnx.Graph, x onnx.Value, from origin) (peak onnx.Value, zero uint8) {
	least, zero := float32(smallestPeak), middle
	if from == fromActivation {
		least, zero = activationDip*float32(255-activationZero)/float32(activationZero), activationZero
	} else {
		x = g.Op("Abs", x)
	}
	return g.Op("Max", g.Op("ReduceMax", x, onnx.Vector[int64](1)), onnx.Scalar(least)), zero
}

func reciprocals(v []float32) []float32 {
	inverse := make([]float32, len(v))
	for i, x := range v {
		inverse[i] = 1 / x
	}
	return inverse
}
