package cluster

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Metric is a distance between points.
type Metric int

// The metrics.
const (
	Euclidean Metric = iota
	Cosine           // 1 − the cosine; 1 from a point of zeros
	Manhattan
)

// Triangle holds a distance for each pair of distinct points, in 2n² bytes.
type Triangle struct {
	points int
	values []float32
}

func (t Triangle) at(i, j int) *float32 {
	if i < j {
		i, j = j, i
	}
	return &t.values[i*(i-1)/2+j]
}

// row returns the distances from point i to those before it.
func (t Triangle) row(i int) []float32 { return t.values[i*(i-1)/2:][:i] }

// band is how many points stay in the cache while the others pass by.
const band = 32

// Distances compares every point with every other.
func Distances(points [][]float32, metric Metric) Triangle {
	distance := vek32.Distance
	switch metric {
	case Manhattan:
		distance = vek32.ManhattanDistance
	case Cosine:
		points = slices.Clone(points)
		for i := range points {
			points[i] = Unit(slices.Clone(points[i]))
		}
		distance = func(a, b []float32) float32 { return max(1-Dot(a, b), 0) }
	}

	n := len(points)
	t := Triangle{n, make([]float32, n*(n-1)/2)}
	parallel.Runs(n, band, func(from, to int) {
		for j := range to {
			for i := max(from, j+1); i < to; i++ {
				t.row(i)[j] = distance(points[i], points[j])
			}
		}
	})
	return t
}

// Spread returns the mean and the standard deviation of the distances.
func (t Triangle) Spread() (mean, deviation float64) {
	var sum, squares float64
	for _, d := range t.values {
		sum, squares = sum+float64(d), squares+float64(d)*float64(d)
	}
	count := float64(max(len(t.values), 1))
	mean = sum / count
	return mean, math.Sqrt(max(squares/count-mean*mean, 0))
}
