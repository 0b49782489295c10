package cluster

import (
	"math"
	"slices"
)

// Index finds the points that may be near a vector, from a few of its coordinates. It is safe for concurrent use.
type Index struct {
	points  int
	columns [][]float32 // one for each coordinate
}

// NewIndex copies points whose length is at most 1.
func NewIndex(points [][]float32) Index {
	x := Index{points: len(points)}
	if len(points) > 0 {
		x.columns = slices.Collect(slices.Chunk(make([]float32, len(points)*len(points[0])), len(points)))
	}
	for i, point := range points {
		for j, value := range point {
			x.columns[j][i] = value
		}
	}
	return x
}

// Candidates returns, in order, every point whose Dot with v is at least so much, and some others. v has length 1.
//
// It adds up the terms of v's largest coordinates. By Cauchy and Schwarz, the other terms come to no more than the
// length of the rest of v. So once that is well below least, only a point whose sum is large already can reach it.
func (x Index) Candidates(v []float32, least float32) (candidates []int) {
	const margin, rounding = 0.15, 1e-3 // a wider margin reads more coordinates, and leaves fewer candidates
	sums, restSquared := make([]float32, x.points), Dot(v, v)
	rest := func() float32 { return float32(math.Sqrt(float64(max(restSquared, 0)))) }
	mean := 1 / float32(len(v))
	for ceiling, floor := float32(math.Inf(1)), 4*mean; rest() > least-margin && floor > mean/4; ceiling, floor = floor, 0.75*floor {
		for j, column := range x.columns {
			if square := v[j] * v[j]; square >= floor && square < ceiling {
				AddScaled(sums, column, v[j])
				restSquared -= square
			}
		}
	}
	least -= rest() + rounding
	for i, sum := range sums {
		if sum >= least {
			candidates = append(candidates, i)
		}
	}
	return candidates
}
