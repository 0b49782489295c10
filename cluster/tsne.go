package cluster

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/evoke-nlp/evoke/internal/parallel"
)

// TSNE lays points out in the plane so that near ones stay near (van der Maaten and Hinton, 2008), with the
// Barnes-Hut approximation (van der Maaten, 2014). It descends the gradient
//
//	4 Σⱼ (pᵢⱼ − wᵢⱼ/Z) wᵢⱼ (yᵢ − yⱼ),   wᵢⱼ = 1 / (1 + |yᵢ − yⱼ|²),   Z = Σ w
//
// and stops early if stop, which it asks before each round, says so.
func TSNE(points [][]float32, rng *rand.Rand, stop func() bool) []r2.Vec {
	const rounds, earlyRounds, exaggeration = 500, 150, 12
	n := len(points)
	y, velocity, gain := make([]r2.Vec, n), make([]r2.Vec, n), make([]r2.Vec, n)
	if n < 2 {
		return y
	}
	for i := range y {
		y[i], gain[i] = r2.Vec{X: 1e-4 * rng.NormFloat64(), Y: 1e-4 * rng.NormFloat64()}, r2.Vec{X: 1, Y: 1}
	}
	p, rate := affinities(points), float64(n)/exaggeration
	pull, push, z := make([]r2.Vec, n), make([]r2.Vec, n), make([]float64, n)
	var tree quadtree
	for round := 0; round < rounds && !stop(); round++ {
		tree.fill(y)
		parallel.For(n, func(i int) {
			push[i], z[i] = tree.repel(y[i])
			pull[i] = r2.Vec{}
			for _, a := range p[i] {
				d := r2.Sub(y[i], y[a.point])
				pull[i] = r2.Add(pull[i], r2.Scale(a.weight/(1+r2.Norm2(d)), d))
			}
		})
		total := -float64(n) // each point met itself
		for _, w := range z {
			total += w
		}

		scale, momentum := 1.0, 0.8
		if round < earlyRounds {
			scale, momentum = exaggeration, 0.5
		}
		step := func(gradient float64, velocity, gain *float64) float64 {
			if gradient**velocity < 0 { // still going downhill
				*gain += 0.2
			} else {
				*gain = max(*gain*0.8, 0.01)
			}
			*velocity = momentum**velocity - rate**gain*gradient
			return *velocity
		}
		for i := range y {
			gradient := r2.Sub(r2.Scale(scale, pull[i]), r2.Scale(1/max(total, 1e-12), push[i]))
			y[i].X += step(gradient.X, &velocity[i].X, &gain[i].X)
			y[i].Y += step(gradient.Y, &velocity[i].Y, &gain[i].Y)
		}
	}
	return y
}

type affinity struct {
	point  int
	weight float64
}

// affinities returns each point's pᵢⱼ, for its nearest neighbours and those that it is nearest to. They sum to 1.
func affinities(points [][]float32) [][]affinity {
	n := len(points)
	perplexity := min(30, max(float64(n-1)/3, 1))
	own := make([][]affinity, n)
	parallel.For(n, func(i int) {
		nearness := make([]float32, n)
		for j := range nearness {
			nearness[j] = -float32(SquaredDistance(points[i], points[j]))
		}
		nearness[i] = float32(math.Inf(-1))
		neighbours := Largest(nearness, min(int(3*perplexity), n-1))
		for k, weight := range softmaxOfPerplexity(Select(nearness, neighbours), perplexity) {
			own[i] = append(own[i], affinity{neighbours[k], weight / float64(2*n)})
		}
	})
	p := make([][]affinity, n)
	for i := range own {
		for _, a := range own[i] {
			p[i], p[a.point] = append(p[i], a), append(p[a.point], affinity{i, a.weight})
		}
	}
	return p
}

// softmaxOfPerplexity finds the temperature by bisection. The scores come largest first.
func softmaxOfPerplexity(scores []float32, perplexity float64) []float64 {
	shares := make([]float64, len(scores))
	low, high := -20.0, 20.0 // of the logarithm of 1 / temperature
	for range 24 {
		middle := (low + high) / 2
		var sum, entropy float64
		for k, score := range scores {
			shares[k] = math.Exp(math.Exp(middle) * float64(score-scores[0]))
			sum += shares[k]
		}
		for k := range shares {
			shares[k] /= sum
			entropy -= shares[k] * math.Log(shares[k]+1e-300)
		}
		if entropy > math.Log(perplexity) {
			low = middle
		} else {
			high = middle
		}
	}
	return shares
}
