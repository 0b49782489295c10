package bert

import "github.com/evoke-nlp/evoke/gpu/onnx"

// operators makes a layer's steps from ONNX Runtime's own operators.
type operators struct {
	backend
	multiplier
	floats     floats
	heads      int
	activation Activation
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
	attend(g *onnx.Graph, q, k, v onnx.Value, heads int) onnx.Value
	// gelu is GELU(x + bias), with erf.
	gelu(g *onnx.Graph, x, bias onnx.Value) onnx.Value
}

func (o *operators) attention(g *onnx.Graph, layer Layer, x onnx.Value) onnx.Value {
	qkv := o.multiply(g, fromNorm, layer.Query.Weight, layer.Key.Weight, layer.Value.Weight)(g, x) // [T,H] each
	q := g.Op("Add", qkv[0], o.floats.vector(layer.Query.Bias))
	return o.attend(g, q, qkv[1], qkv[2], o.heads)
}

func (o *operators) expansion(g *onnx.Graph, up Linear) step {
	product, bias := o.projection(g, fromNorm, up.Weight), g.Const(o.floats.vector(up.Bias))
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

func (o *operators) projection(g *onnx.Graph, from origin, m Matrix) step {
	product := o.multiply(g, from, m)
	return func(g *onnx.Graph, x onnx.Value) onnx.Value { return product(g, x)[0] }
}

// Apply adds the nodes for the activation of l·x in float32, for Heads.
func (a Activation) Apply(g *onnx.Graph, l Linear, x onnx.Value) onnx.Value {
	o := operators{backend: cpuBackend{}, multiplier: floats(onnx.Float32), floats: floats(onnx.Float32), activation: a}
	return o.expansion(g, l)(g, x)
}
