package frames

import (
	"math"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// inverseFrequencies returns ln((1 + documents) / (1 + documents with the word)) + 1, as scikit-learn does.
func inverseFrequencies(documents [][]string) map[string]float32 {
	weights := map[string]float32{}
	for _, words := range documents {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
			weights[word]++
		}
	}
	for word, count := range weights {
		weights[word] = float32(math.Log(float64(1+len(documents))/float64(1+count)) + 1)
	}
	return weights
}

// tfIDFVectors has a dimension only for each word of these documents.
func tfIDFVectors(documents [][]string, weights map[string]float32) [][]float32 {
	dimensions, width := cluster.Label(slices.Concat(documents...))
	vectors := make([][]float32, len(documents))
	for i, words := range documents {
		vectors[i] = make([]float32, max(width, 1))
		for j, word := range words {
			vectors[i][dimensions[j]] += weights[word]
		}
		dimensions = dimensions[len(words):]
	}
	return vectors
}

// StaticVectors joins each verb's word vector to the TF-IDF-weighted mean of those of its sentence, and scales
// the whole to length 1. A word that the table lacks counts as zeros.
func StaticVectors(verbs []string, sentences [][]string, table map[string][]float32) [][]float32 {
	width := 1
	for _, vector := range table {
		width = len(vector)
	}
	weights, vectors := inverseFrequencies(sentences), make([][]float32, len(verbs))
	parallel.For(len(verbs), func(i int) {
		joined := make([]float32, 2*width)
		copy(joined, table[verbs[i]])
		var total float32
		for _, word := range sentences[i] {
			if table[word] != nil {
				total += weights[word]
			}
		}
		for _, word := range sentences[i] {
			if table[word] != nil {
				cluster.AddScaled(joined[width:], table[word], weights[word]/total)
			}
		}
		vectors[i] = cluster.Unit(joined)
	})
	return vectors
}
