package cluster

import (
	"math/bits"
	"math/rand/v2"
)

// Graph joins the points that are nearer than a limit. An edge weighs 1 − its distance, or nothing if that is less.
// It takes a bit for each pair, however dense it is.
type Graph struct {
	distances  Triangle
	neighbours [][]uint64
}

// Below returns the graph of the pairs that are nearer than limit.
func (t Triangle) Below(limit float64) Graph {
	g := Graph{t, make([][]uint64, t.points)}
	for i := range t.points {
		g.neighbours[i] = make([]uint64, (t.points+63)/64)
		for j, d := range t.row(i) {
			if float64(d) < limit {
				g.neighbours[i][j/64] |= 1 << (j % 64)
				g.neighbours[j][i/64] |= 1 << (i % 64)
			}
		}
	}
	return g
}

// Whisper is Chinese Whispers (Biemann, 2006). Every point starts alone. In each round the points, in
// random order, join the cluster to which their edges weigh most. It ends early once a round changes nothing.
func Whisper(g Graph, rounds int, rng *rand.Rand) []int {
	n := len(g.neighbours)
	clusters, weights := Indices(n), make([]float32, n)
	for changed := true; changed && rounds > 0; rounds-- {
		changed = false
		for _, i := range rng.Perm(n) {
			clear(weights)
			best := clusters[i]
			for w, word := range g.neighbours[i] {
				for ; word != 0; word &= word - 1 {
					j := 64*w + bits.TrailingZeros64(word)
					if weights[clusters[j]] += max(1-*g.distances.at(i, j), 0); weights[clusters[j]] > weights[best] {
						best = clusters[j]
					}
				}
			}
			if weights[best] > weights[clusters[i]] {
				clusters[i], changed = best, true
			}
		}
	}
	labels, _ := Label(clusters)
	return labels
}
