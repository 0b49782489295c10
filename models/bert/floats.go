package bert

import (
	"github.com/x448/float16"

	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// floats is a storage: onnx.Float32 or onnx.Float16.
// As a multiplier it keeps the matrices in that type too.
type floats onnx.Type

const float32s = floats(onnx.Float32)

func (f floats) matrix(m Matrix) onnx.Tensor {
	if f == float32s {
		return onnx.NewTensor(m.Data, m.Rows, m.Cols)
	}
	half := make([]float16.Float16, len(m.Data))
	parallel.For(m.Rows, func(i int) {
		for j, v := range m.Row(i) {
			half[i*m.Cols+j] = float16.Fromfloat32(v)
		}
	})
	return onnx.NewTensor(half, m.Rows, m.Cols)
}

func (f floats) vector(v []float32) onnx.Tensor {
	t := f.matrix(Matrix{Rows: 1, Cols: len(v), Data: v})
	t.Shape = t.Shape[1:]
	return t
}

func (f floats) widen(g *onnx.Graph, x onnx.Value) onnx.Value {
	if f == float32s {
		return x
	}
	return g.Op("Cast", x, onnx.Int("to", int(onnx.Float32)))
}

func (f floats) multiply(g *onnx.Graph, _ origin, matrices ...Matrix) products {
	stored := make([]onnx.Value, len(matrices))
	for i, m := range matrices {
		stored[i] = g.Const(f.matrix(m))
	}
	return func(g *onnx.Graph, x onnx.Value) []onnx.Value {
		results := make([]onnx.Value, len(stored))
		for i, w := range stored {
			results[i] = g.Op("com.microsoft.FusedMatMul", x, w, onnx.Int("transB", 1))
		}
		return results
	}
}
