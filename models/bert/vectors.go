package bert

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas/blas32"
)

// ErrNotFinite stands in for a result that has a NaN or an infinity.
var ErrNotFinite = errors.New("the model's output is not finite")

// Finite reports whether v has neither a NaN nor an infinity.
func Finite(v []float32) bool {
	const exponent = 0x7f800000 // all ones in both
	for _, x := range v {
		if math.Float32bits(x)&exponent == exponent {
			return false
		}
	}
	return true
}

func dense(v []float32) blas32.Vector { return blas32.Vector{N: len(v), Inc: 1, Data: v} }
