package avx512

import (
	"math"
	"slices"
)

const (
	// Strip is how many columns attention computes together. A head's size is a multiple of it.
	Strip = 32

	stripRows = 8
)

// Attention multiplies in 16 bits, which is twice as fast as floats, with one scale for the queries, the keys
// and the values of each head in each sequence. A pair is two such numbers whose products one instruction sums.
type pair = uint32

var pairScratch scratch[pair]

// Attend is self-attention within each sequence. A row of qkv is a token's query, key and value, and
// the same row of out is its context. Sequence i has the rows from bounds[i] to bounds[i+1].
func Attend(out, qkv []float32, bounds []int32, heads int) {
	width := len(out) / int(bounds[len(bounds)-1])
	h := head{size: width / heads, width: width, ones: slices.Repeat([]float32{1}, width/heads)}
	for i := range len(bounds) - 1 {
		first, end := int(bounds[i]), int(bounds[i+1])
		release := h.makeRoom(end - first)
		for at := 0; at < width; at += h.size {
			h.attend(out[first*width+at:end*width], qkv[first*3*width+at:end*3*width])
		}
		release()
	}
}

// head is the room for one head of one sequence. It takes a Strip of queries at a time, with one
// in each lane, so that softmax runs down columns and needs no mask.
type head struct {
	length, size, width int
	ones                []float32

	queries, keys []pair    // [length, size/2], which pair a row's two halves
	values        []pair    // [length/2, size], which pair two rows
	lanes         []pair    // [size/2, Strip], some of the queries transposed
	scores        []float32 // [length, Strip]
	weights       []pair    // [length/2, Strip]
	context       []float32 // [Strip, size]
}

// makeRoom has rows to fill the last tile. What is computed from those, and from spare lanes, is never read.
func (h *head) makeRoom(length int) (release func()) {
	rows, half := steps(length, stripRows)*stripRows, h.size/2
	pairs, floats := pairScratch.get(3*rows*half+half*Strip+rows/2*Strip), floatScratch.get((rows+h.size)*Strip)
	rest := *pairs
	take := func(n int) (part []pair) {
		part, rest = rest[:n], rest[n:]
		return part
	}
	h.length, h.scores, h.context = length, (*floats)[:rows*Strip], (*floats)[rows*Strip:]
	h.queries, h.keys, h.values, h.lanes, h.weights = take(rows*half), take(rows*half), take(rows*half), take(half*Strip), take(rows/2*Strip)
	return func() {
		pairScratch.put(pairs)
		floatScratch.put(floats)
	}
}

// attend takes out and qkv from the head's first column in the sequence's first row.
func (h *head) attend(out, qkv []float32) {
	const weightLevels = math.MaxInt16 // and a query's weights sum to 1, so its context cannot overflow
	size, half := h.size, h.size/2
	scoreUnit := h.pairHalves(h.queries, qkv) * h.pairHalves(h.keys, qkv[h.width:])
	contextUnit := h.pairValues(qkv[2*h.width:]) / weightLevels
	contextUnit += 0 * scoreUnit // rounding the weights would hide a NaN

	for first := 0; first < h.length; first += Strip {
		count := min(Strip, h.length-first)
		for lane := range count {
			for i, p := range h.queries[(first+lane)*half:][:half] {
				h.lanes[i*Strip+lane] = p
			}
		}
		for key := 0; key < h.length; key += stripRows {
			multiplyStrip(&h.scores[key*Strip], Strip, &h.keys[key*half], half, 1, &h.lanes[0], Strip, half, 1)
		}
		softmax(h.scores[:h.length*Strip], scoreUnit*float32(math.Log2E/math.Sqrt(float64(size))))
		if h.length%2 == 1 {
			clear(h.scores[h.length*Strip:][:Strip])
		}
		pairUp(&h.weights[0], &h.scores[0], Strip, 2*Strip, steps(h.length, 2), Strip, weightLevels)
		for column := 0; column < size; column += Strip {
			for lane := 0; lane < count; lane += stripRows {
				multiplyStrip(&h.context[lane*size+column], size, &h.weights[lane], 1, Strip, &h.values[column], size, steps(h.length, 2), contextUnit)
			}
		}
		for lane := range count {
			copy(out[(first+lane)*h.width:][:size], h.context[lane*size:])
		}
	}
}

// unit returns what a step of one stands for, if the head's largest magnitude in x takes so many levels.
func (h *head) unit(x []float32, levels float32) float32 {
	const smallestPeak = 1e-12
	return max(peak(&x[0], 3*h.width, h.length, h.ones), smallestPeak) / levels
}

// pairHalves rounds queries or keys, and returns their unit.
func (h *head) pairHalves(to []pair, x []float32) float32 {
	unit := h.unit(x, float32(int(math.Sqrt(math.MaxInt32/float64(h.size))))) // so that no score can overflow
	pairUp(&to[0], &x[0], h.size/2, 3*h.width, h.length, h.size/2, 1/unit)
	return unit
}

// pairValues rounds the values, and returns their unit. An odd last row is its own partner, at no weight.
func (h *head) pairValues(x []float32) float32 {
	unit, stride, whole := h.unit(x, math.MaxInt16), 3*h.width, h.length/2
	if whole > 0 {
		pairUp(&h.values[0], &x[0], stride, 2*stride, whole, h.size, 1/unit)
	}
	if h.length%2 == 1 {
		pairUp(&h.values[whole*h.size], &x[2*whole*stride], 0, 0, 1, h.size, 1/unit)
	}
	return unit
}
