package bert

import "math/rand/v2"

// Shape is the size of an encoder.
type Shape struct{ Vocabulary, Positions, Width, Heads, Layers int }

// BaseShape is that of bert-base-uncased.
var BaseShape = Shape{Vocabulary: 30522, Positions: 512, Width: 768, Heads: 12, Layers: 12}

// RandomWeights returns an untrained encoder, for checks that must run without a checkpoint.
// Every bias and norm is random too, so that a graph which drops one gives other numbers.
func RandomWeights(shape Shape, rng *rand.Rand) *Weights {
	values := func(n int, centre, spread float32) []float32 {
		v := make([]float32, n)
		for i := range v {
			v[i] = centre + spread*float32(rng.NormFloat64())
		}
		return v
	}
	matrix := func(rows, cols int) Matrix {
		// Large enough for attention to be uneven, small enough for tokens to stay distinct through all layers.
		return Matrix{Rows: rows, Cols: cols, Data: values(rows*cols, 0, 0.03)}
	}
	linear := func(outputs, inputs int) Linear { return Linear{matrix(outputs, inputs), values(outputs, 0, 0.1)} }
	h := shape.Width
	norm := func() Norm { return Norm{values(h, 1, 0.1), values(h, 0, 0.1)} }

	w := &Weights{Heads: shape.Heads, Epsilon: 1e-12, Words: matrix(shape.Vocabulary, h), Positions: matrix(shape.Positions, h), Norm: norm()}
	for range shape.Layers {
		w.Layers = append(w.Layers, Layer{
			Query: linear(h, h), Key: linear(h, h), Value: linear(h, h), Project: linear(h, h), AttentionNorm: norm(),
			Up: linear(4*h, h), Down: linear(h, 4*h), OutputNorm: norm(),
		})
	}
	return w
}

// RandomSequence returns a sequence of random tokens that asks for all of its rows.
func RandomSequence(length, vocabulary int, rng *rand.Rand) *Sequence {
	ids := make([]int32, length)
	for i := range ids {
		ids[i] = rng.Int32N(int32(vocabulary))
	}
	return Whole(ids)
}
