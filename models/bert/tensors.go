package bert

import (
	"cmp"
	"fmt"

	"github.com/evoke-nlp/evoke/models/safetensors"
)

// Tensors looks up weights by PyTorch's names. It keeps the first error, so that a model reads as a list of its parts.
type Tensors struct {
	ByName map[string]safetensors.Tensor
	err    error
}

// Err returns the first failure of a look-up.
func (t *Tensors) Err() error { return t.err }

// Floats returns the values of a tensor that must have the given shape.
func (t *Tensors) Floats(name string, shape ...int) []float32 {
	tensor, ok := t.ByName[name]
	if !ok {
		t.err = cmp.Or(t.err, fmt.Errorf("tensor %s is missing", name))
		return nil
	}
	values, err := tensor.Floats(shape...)
	if err != nil {
		t.err = cmp.Or(t.err, fmt.Errorf("tensor %s %w", name, err))
	}
	return values
}

// Matrix returns the weight of a module.
func (t *Tensors) Matrix(module string, rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Data: t.Floats(module+".weight", rows, cols)}
}

// Linear returns a linear module.
func (t *Tensors) Linear(module string, outputs, inputs int) Linear {
	return Linear{Weight: t.Matrix(module, outputs, inputs), Bias: t.Floats(module+".bias", outputs)}
}

// Norm returns the LayerNorm of a module.
func (t *Tensors) Norm(module string, width int) Norm {
	return Norm{Scale: t.Floats(module+".LayerNorm.weight", width), Shift: t.Floats(module+".LayerNorm.bias", width)}
}
