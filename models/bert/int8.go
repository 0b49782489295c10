package bert

import (
	"math"
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// quantised multiplies in 8 bits, with one scale for each token and one for each output channel.
// A scale for the whole batch would be faster, but would make a result depend on its batch-mates.
//
// A few channels of BERT's activations are far larger than the rest and would use up a token's
// 8 bits. So each input channel is divided by a factor that its weights are multiplied by, which
// leaves the product as it was (SmoothQuant: Xiao et al., 2023).
type quantised struct {
	ranges   [][]float32 // from measureRanges; each multiply takes the next
	unsigned bool        // store weights as uint8, for processors on which int8 products saturate
}

// int8ProductsSaturate reports an x86 processor without VNNI. There, pairs of uint8×int8 products
// are summed in 16 bits and can overflow. The slower uint8×uint8 kernel is exact.
func int8ProductsSaturate() bool {
	return runtime.GOARCH == "amd64" && !cpu.X86.HasAVX512VNNI && !cpu.X86.HasAVXVNNI
}

const (
	levels    = 127
	zeroPoint = uint8(128)
	// smallestPeak keeps a row of zeros from being divided by zero.
	smallestPeak = 1e-12
)

func (q *quantised) multiply(g *onnx.Graph, matrices ...Matrix) func(*onnx.Graph, onnx.Value) []onnx.Value {
	factors := smoothingFactors(q.ranges[0], matrices)
	q.ranges = q.ranges[1:]
	inverse := make([]float32, len(factors))
	for i, f := range factors {
		inverse[i] = 1 / f
	}
	smoothing := g.Const(onnx.Vector(inverse...))
	unit, zero := g.Const(onnx.Scalar[float32](1.0/levels)), g.Const(onnx.Scalar(zeroPoint))

	weightType, weightZero := onnx.Int8, onnx.Omitted
	if q.unsigned {
		weightType, weightZero = onnx.Uint8, zero
	}
	weights, scales := make([]onnx.Value, len(matrices)), make([]onnx.Value, len(matrices))
	for i, m := range matrices {
		data, scale := quantise(m, factors, q.unsigned)
		t := onnx.NewTensor(data, m.Cols, m.Rows)
		t.Type = weightType
		weights[i], scales[i] = g.Const(t), g.Const(onnx.Vector(scale...))
	}

	return func(g *onnx.Graph, x onnx.Value) []onnx.Value {
		x = g.Op("Mul", x, smoothing)
		peak := g.Op("ReduceMax", g.Op("Abs", x), onnx.Vector[int64](1)) // [rows,1]
		peak = g.Op("Add", peak, onnx.Scalar[float32](smallestPeak))
		bytes := g.Op("QuantizeLinear", g.Op("Div", x, peak), unit, zero)
		products := make([]onnx.Value, len(weights))
		for i := range weights {
			product := g.Op("com.microsoft.MatMulIntegerToFloat", bytes, weights[i], unit, scales[i], zero, weightZero)
			products[i] = g.Op("Mul", product, peak)
		}
		return products
	}
}

// smoothingFactors shares each input channel's range evenly between activations and weights.
func smoothingFactors(ranges []float32, matrices []Matrix) []float32 {
	peaks := make([]float32, len(ranges))
	for _, m := range matrices {
		for i := range m.Rows {
			for j, w := range m.Row(i) {
				peaks[j] = largerMagnitude(peaks[j], w)
			}
		}
	}
	// A channel that was quiet in the sample may not be on other text, so none counts as below the mean.
	floor, weightFloor := mean(ranges)+smallestPeak, mean(peaks)/16+smallestPeak
	factors := make([]float32, len(ranges))
	for j := range factors {
		factors[j] = float32(math.Sqrt(float64(max(ranges[j], floor) / max(peaks[j], weightFloor))))
	}
	return factors
}

// quantise returns m, times factors, as bytes in the order [inputs, outputs], and each output's scale.
func quantise(m Matrix, factors []float32, unsigned bool) (data []uint8, scales []float32) {
	const block = 64 // outputs; a cache line of the result
	offset := uint8(0)
	if unsigned {
		offset = zeroPoint
	}
	data, scales = make([]uint8, len(m.Data)), make([]float32, m.Rows)
	parallel.For((m.Rows+block-1)/block, func(b int) {
		for i := b * block; i < min((b+1)*block, m.Rows); i++ {
			peak := float32(smallestPeak)
			for j, w := range m.Row(i) {
				peak = largerMagnitude(peak, w*factors[j])
			}
			scales[i] = peak / levels
			gain := levels / peak
			for j, w := range m.Row(i) {
				data[j*m.Rows+i] = uint8(int32(math.RoundToEven(float64(w*factors[j]*gain)))) + offset
			}
		}
	})
	return data, scales
}

// largerMagnitude returns the larger of peak and |x|. Floats without a sign order as their bits do,
// and comparing those is several times faster than max.
func largerMagnitude(peak, x float32) float32 {
	return math.Float32frombits(max(math.Float32bits(peak), math.Float32bits(x)&^(1<<31)))
}

func mean(v []float32) float32 {
	var sum float32
	for _, x := range v {
		sum += x
	}
	return sum / float32(len(v))
}
