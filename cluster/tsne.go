package cluster

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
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
	shake := func(by float64) {
		for i := range y {
			y[i], gain[i] = r2.Add(y[i], r2.Vec{X: by * rng.NormFloat64(), Y: by * rng.NormFloat64()}), r2.Vec{X: 1, Y: 1}
		}
	}
	shake(1e-4)
	p, rate := affinities(points), float64(n)/exaggeration
	pull, push, z := make([]r2.Vec, n), make([]r2.Vec, n), make([]float64, n)
	var tree quadtree
	for round := 0; round < rounds && !stop(); round++ {
		if round == earlyRounds {
			shake(1e-7) // exaggeration draws points with no groups into one spot, from which no gradient would part them
		}
		tree.fill(y)
		parallel.Runs(n, band, func(from, to int) {
			for _, point := range tree.points[from:to] { // neighbours walk the tree alike, which the processor foresees
				i := point.index
				push[i], z[i] = tree.repel(y[i])
				pull[i] = attract(y[i], y, p[i])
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

// attract returns Σⱼ pᵢⱼ wᵢⱼ (yᵢ − yⱼ).
func attract(own r2.Vec, y []r2.Vec, p []affinity) (force r2.Vec) {
	for _, a := range p {
		d := r2.Sub(own, y[a.point])
		force = r2.Add(force, r2.Scale(float64(a.weight)/(1+r2.Norm2(d)), d))
	}
	return force
}

type affinity struct {
	point  int32
	weight float32
}

// affinities returns each point's pᵢⱼ, for its nearest neighbours and those that it is nearest to. They sum to 1.
func affinities(points [][]float32) [][]affinity {
	n := len(points)
	perplexity := min(30, max(float64(n-1)/3, 1))
	own := make([][]affinity, n)
	parallel.Runs(n, band, func(from, to int) {
		for row, nearness := range nearnesses(points[from:to], points) {
			i := from + row
			nearness[i] = float32(math.Inf(-1))
			neighbours := Largest(nearness, min(int(3*perplexity), n-1))
			for k, weight := range softmaxOfPerplexity(Select(nearness, neighbours), perplexity) {
				own[i] = append(own[i], affinity{int32(neighbours[k]), float32(weight / float64(2*n))})
			}
		}
	})
	p := make([][]affinity, n)
	add := func(i, j int32, weight float32) {
		if at := slices.IndexFunc(p[i], func(a affinity) bool { return a.point == j }); at >= 0 {
			p[i][at].weight += weight
		} else {
			p[i] = append(p[i], affinity{j, weight})
		}
	}
	for i := range int32(n) {
		for _, a := range own[i] {
			add(i, a.point, a.weight)
			add(a.point, i, a.weight)
		}
	}
	return p
}

// nearnesses returns the negated squared distances from each of a few points, which stay in the cache, to all.
func nearnesses(few, all [][]float32) [][]float32 {
	rows := slices.Collect(slices.Chunk(make([]float32, len(few)*len(all)), len(all)))
	for j, other := range all {
		for i, point := range few {
			rows[i][j] = -float32(SquaredDistance(point, other))
		}
	}
	return rows
}

// softmaxOfPerplexity finds the temperature by bisection. The scores come largest first.
func softmaxOfPerplexity(scores []float32, perplexity float64) []float64 {
	shares := make([]float64, len(scores))
	low, high := -20.0, 20.0 // of the logarithm of 1 / temperature
	for range 24 {
		middle := (low + high) / 2
		coldness := math.Exp(middle)
		var sum, weighted float64
		for k, score := range scores {
			logit := coldness * float64(score-scores[0])
			shares[k] = math.Exp(logit)
			sum, weighted = sum+shares[k], weighted+shares[k]*logit
		}
		floats.Scale(1/sum, shares)
		if entropy := math.Log(sum) - weighted/sum; entropy > math.Log(perplexity) {
			low = middle
		} else {
			high = middle
		}
	}
	return shares
}
