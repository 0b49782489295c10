package bert

import (
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// operators makes a layer's steps from ONNX Runtime's own operators.
type operators struct {
	backend
	floats
	multiplier multiplier
	activation Activation
}

// newOperators returns steps that multiply in floating point.
func newOperators(w *Weights, device gpu.Device, precision Precision) operators {
	o := operators{backend: cpuBackend{w.Heads, w.Width()}, floats: float32s, activation: w.Activation}
	if device == gpu.CUDA {
		o.backend = cudaBackend{w.Heads}
	}
	if precision == FP16 {
		o.floats = floats(onnx.Float16)
	}
	return o.with(o.floats)
}

func (o operators) with(m multiplier) operators {
	o.multiplier = m
	return o
}

// A multiplier stores matrices, each [outputs, inputs], that all take the same x.
type multiplier interface {
	multiply(g *onnx.Graph, from origin, matrices ...Matrix) products
}

// products is like a step, but gives x·Wᵀ for each stored matrix W.
type products func(g *onnx.Graph, x onnx.Value) []onnx.Value

// A backend supplies the operators that differ between devices.
type backend interface {
	layout
	normaliser
	// attend is self-attention within each sequence: [T,H] three times → [T,H].
	attend(g *onnx.Graph, q, k, v onnx.Value) onnx.Value
	// gelu is GELU(x + bias), with erf.
	gelu(g *onnx.Graph, x, bias onnx.Value) onnx.Value
}

func (o operators) attention(g *onnx.Graph, layer Layer, x onnx.Value) onnx.Value {
	qkv := o.multiplier.multiply(g, fromNorm, layer.Query.Weight, layer.Key.Weight, layer.Value.Weight)(g, x) // [T,H] each
	q := g.Op("Add", qkv[0], o.vector(layer.Query.Bias))
	return o.attend(g, q, qkv[1], qkv[2])
}

func (o operators) expansion(g *onnx.Graph, up Linear) step {
	product, bias := o.projection(g, fromNorm, up.Weight), g.Const(o.vector(up.Bias))
	return func(g *onnx.Graph, x onnx.Value) onnx.Value {
		switch x = product(g, x); o.activation {
		case TanhGELU:
			return g.Op("com.microsoft.FastGelu", x, bias)
		case ReLU:
			return g.Op("Relu", g.Op("Add", x, bias))
		default:
			return o.gelu(g, x, bias)
		}
	}
}

func (o operators) projection(g *onnx.Graph, from origin, m Matrix) step {
	product := o.multiplier.multiply(g, from, m)
	return func(g *onnx.Graph, x onnx.Value) onnx.Value { return product(g, x)[0] }
}
