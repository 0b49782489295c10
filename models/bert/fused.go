package bert

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"github.com/evoke-nlp/evoke/gpu/avx512"
	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// fused is int8 through package avx512. It rounds as quantised does, but each product is one node, with
// the bias and activation that follow it, and attention reads packed tokens.
type fused struct {
	storage
	*smoother
	heads, width int
	activation   *avx512.Activation
}

func newFused(w *Weights, ranges [][]float32) fused {
	return fused{float32s, &smoother{ranges}, w.Heads, w.Width(), avx512.NewActivation(gates[w.Activation])}
}

// canFuse reports whether the processor, and the sizes of w, suit package avx512.
func canFuse(w *Weights) bool {
	return avx512.Available() && w.Width()%avx512.Panel == 0 && w.Layers[0].Up.Weight.Rows%avx512.Panel == 0 &&
		w.Width()/w.Heads%avx512.Strip == 0
}

// gates has, for each activation, the function that it multiplies x by.
var gates = map[Activation]func(x float64) float64{
	GELU:     func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 },
	TanhGELU: func(x float64) float64 { return (1 + math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x))) / 2 },
	ReLU:     func(x float64) float64 { return (1 + math.Copysign(1, x)) / 2 },
}

func (fused) declare(m *onnx.Model) { m.Input(boundsInput, onnx.Int32, "bounds") }

func (fused) describe(lengths []int32, _ int, inputs map[string]onnx.Tensor) {
	inputs[boundsInput] = sequenceBounds(lengths)
}

// linear has the outputs of all the matrices, side by side.
func (f fused) linear(from origin, matrices ...Matrix) *avx512.Linear {
	factors := f.factors(from, matrices)
	weights, scales := quantise(factors, matrices...)
	least, zero := from.levels()
	return avx512.NewLinear(weights, scales, avx512.Rounding{Gains: reciprocals(factors), Zero: zero, LeastPeak: least})
}

func call(l *avx512.Linear) step {
	return func(g *onnx.Graph, x onnx.Value) onnx.Value {
		return g.Call(func(y []float32, in []onnx.Tensor) { l.Apply(y, onnx.Values[float32](in[0])) }, l.Outputs(), x)
	}
}

func (f fused) attention(g *onnx.Graph, layer Layer, x onnx.Value) onnx.Value {
	qkv := f.linear(fromNorm, layer.Query.Weight, layer.Key.Weight, layer.Value.Weight)
	copy(qkv.Bias, layer.Query.Bias)
	return g.Call(func(context []float32, in []onnx.Tensor) {
		avx512.Attend(context, onnx.Values[float32](in[0]), onnx.Values[int32](in[1]), f.heads)
	}, f.width, call(qkv)(g, x), boundsInput)
}

func (f fused) expansion(_ *onnx.Graph, up Linear) step {
	l := f.linear(fromNorm, up.Weight)
	l.Bias, l.Activation = slices.Clone(up.Bias), f.activation
	return call(l)
}

func (f fused) projection(_ *onnx.Graph, from origin, m Matrix) step { return call(f.linear(from, m)) }

func (f fused) addNorm(g *onnx.Graph, y, bias, skip, scale, shift onnx.Value, epsilon float32) onnx.Value {
	return g.Call(func(out []float32, in []onnx.Tensor) {
		floats := func(i int) []float32 { return onnx.Values[float32](in[i]) }
		y, bias, skip, scale, shift := floats(0), floats(1), floats(2), floats(3), floats(4)
		for at := 0; at < len(out); at += f.width {
			row := vek32.Add_Into(out[at:at+f.width], y[at:at+f.width], bias)
			vek32.Add_Inplace(row, skip[at:at+f.width])
			vek32.SubNumber_Inplace(row, vek32.Mean(row))
			variance := vek32.Dot(row, row) / float32(f.width)
			vek32.MulNumber_Inplace(row, float32(1/math.Sqrt(float64(variance+epsilon))))
			vek32.Mul_Inplace(row, scale)
			vek32.Add_Inplace(row, shift)
		}
	}, f.width, y, bias, skip, scale, shift)
}
