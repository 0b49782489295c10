package bert

import (
	"math"
	"slices"
)

// naive is the forward pass as the formula has it, for one sequence, with every bias in its place.
func naive(w *Weights, ids []int32, layers int) [][]float32 {
	x := make([][]float32, len(ids))
	for i, id := range ids {
		x[i] = naiveAddNorm(w.Words.Row(int(id)), w.Positions.Row(i), w.Norm)
	}
	for _, layer := range w.Layers[:layers] {
		context := naiveAttention(layer, x, w.Heads)
		for i := range x {
			y := naiveAddNorm(layer.Project.Apply(context[i]), x[i], layer.AttentionNorm)
			wide := layer.Up.Apply(y)
			for j, v := range wide {
				wide[j] = v * float32(gates[w.Activation](float64(v)))
			}
			x[i] = naiveAddNorm(layer.Down.Apply(wide), y, layer.OutputNorm)
		}
	}
	return x
}

func naiveAttention(layer Layer, x [][]float32, heads int) (context [][]float32) {
	var keys, values [][]float32
	for _, row := range x {
		keys, values = append(keys, layer.Key.Apply(row)), append(values, layer.Value.Apply(row))
	}
	size := len(x[0]) / heads
	for _, row := range x {
		query, mixed := layer.Query.Apply(row), make([]float32, len(row))
		for from := 0; from < len(row); from += size {
			scores, total := make([]float64, len(x)), 0.0
			for t := range x {
				for j := from; j < from+size; j++ {
					scores[t] += float64(query[j] * keys[t][j])
				}
				scores[t] = math.Exp(scores[t] / math.Sqrt(float64(size)))
				total += scores[t]
			}
			for t := range x {
				for j := from; j < from+size; j++ {
					mixed[j] += float32(scores[t]/total) * values[t][j]
				}
			}
		}
		context = append(context, mixed)
	}
	return context
}

func naiveAddNorm(a, b []float32, norm Norm) []float32 {
	sum := slices.Clone(a)
	for j := range sum {
		sum[j] += b[j]
	}
	centre, variance := mean(sum), 0.0
	for _, v := range sum {
		variance += float64((v-centre)*(v-centre)) / float64(len(sum))
	}
	for j, v := range sum {
		sum[j] = (v-centre)/float32(math.Sqrt(variance))*norm.Scale[j] + norm.Shift[j]
	}
	return sum
}
