package bert

import "github.com/evoke-nlp/evoke/gpu/onnx"

// Heads add their own inputs and outputs to a graph, given the last layer's rows in float32: [N,H].
type Heads func(m *onnx.Model, rows onnx.Value)

// Plain adds the nodes of Heads for l·x.
func (l Linear) Plain(m *onnx.Model, x onnx.Value) onnx.Value {
	return m.Op("Add", float32s.multiply(&m.Graph, fromNorm, l.Weight)(&m.Graph, x)[0], onnx.Vector(l.Bias...))
}

// Activated adds the nodes of Heads for the activation of l·x.
func (l Linear) Activated(m *onnx.Model, activation Activation, x onnx.Value) onnx.Value {
	// CUDA has the CPU's operators for this too.
	o := operators{backend: cpuBackend{}, floats: float32s, multiplier: float32s, activation: activation}
	return o.expansion(&m.Graph, l)(&m.Graph, x)
}
