// Package bert turns the weights of a BERT-family encoder into a graph for the device at hand, and runs it.
//
// The graph takes packed tokens, with no padding, stops at the layer asked for and returns only the
// rows asked for. Shapes in comments use T for a batch's tokens, B for its sequences, S for its
// longest sequence, N for the rows asked for and H for the hidden size.
package bert

import (
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// Activation is the function between the two halves of a feed-forward block.
type Activation int

// The activations.
const (
	GELU     Activation = iota // exact, with erf
	TanhGELU                   // the approximation with tanh
	ReLU
)

// Weights is a whole encoder.
type Weights struct {
	Heads      int
	Activation Activation
	Epsilon    float32

	Words     Matrix // [vocabulary, H]
	Positions Matrix // [longest sequence, H], with the embedding of token type 0 added in
	Types     Matrix // [types, H], added to each token by its Sequence.Types; may be empty
	Norm      Norm
	Layers    []Layer
}

// Width returns the hidden size.
func (w *Weights) Width() int { return w.Words.Cols }

// Layer is one transformer layer.
type Layer struct {
	Query, Key, Value, Project Linear
	AttentionNorm              Norm
	Up, Down                   Linear
	OutputNorm                 Norm
}

// Matrix is row-major, with no gap between rows.
type Matrix struct {
	Rows, Cols int
	Data       []float32
}

// Row returns row i, not a copy.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols : (i+1)*m.Cols] }

// Slice returns so many rows from a first one, not a copy.
func (m Matrix) Slice(first, rows int) Matrix {
	return Matrix{Rows: rows, Cols: m.Cols, Data: m.Data[first*m.Cols : (first+rows)*m.Cols]}
}

// General returns the same memory for gonum.
func (m Matrix) General() blas32.General {
	return blas32.General{Rows: m.Rows, Cols: m.Cols, Stride: m.Cols, Data: m.Data}
}

// Linear is the map x → Weight·x + Bias.
type Linear struct {
	Weight Matrix // [outputs, inputs]
	Bias   []float32
}

// Clone returns a copy that outlives the file which l is from.
func (l Linear) Clone() Linear {
	l.Weight.Data, l.Bias = slices.Clone(l.Weight.Data), slices.Clone(l.Bias)
	return l
}

// Apply returns Weight·x + Bias.
func (l Linear) Apply(x []float32) []float32 {
	y := make([]float32, l.Weight.Rows)
	copy(y, l.Bias)
	blas32.Gemv(blas.NoTrans, 1, l.Weight.General(), dense(x), 1, dense(y))
	return y
}

// Norm is the scale and shift of a layer normalisation.
type Norm struct{ Scale, Shift []float32 }
