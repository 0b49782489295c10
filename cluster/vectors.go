package cluster

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"
	"gonum.org/v1/gonum/blas/blas32"
)

// Usable reports a value that is finite, and whose square is too.
func Usable(x float32) bool { return math.Abs(float64(x)) < 1e15 }

// Mean returns the mean of one or more points.
func Mean(points [][]float32) []float32 {
	mean := slices.Clone(points[0])
	for _, p := range points[1:] {
		vek32.Add_Inplace(mean, p)
	}
	vek32.MulNumber_Inplace(mean, 1/float32(len(points)))
	return mean
}

// Direction returns the mean of one or more points, scaled to length 1.
func Direction(points [][]float32) []float32 { return Unit(Mean(points)) }

// Unit scales v, in place, to length 1. Zeros stay zeros.
func Unit(v []float32) []float32 {
	vek32.MulNumber_Inplace(v, 1/max(vek32.Norm(v), 1e-12))
	return v
}

// AddScaled adds scale·v to sum.
func AddScaled(sum, v []float32, scale float32) {
	blas32.Axpy(scale, blas32.Vector{N: len(v), Inc: 1, Data: v}, blas32.Vector{N: len(sum), Inc: 1, Data: sum})
}

// Dot is the cosine of two vectors of length 1.
func Dot(a, b []float32) float32 { return vek32.Dot(a, b) }

// SquaredDistance subtracts first, so near points lose nothing to cancellation.
func SquaredDistance(a, b []float32) float64 {
	d := float64(vek32.Distance(a, b))
	return d * d
}

// Nearest returns the first centre that is nearest to a point, and its squared distance. With no centres, that is 0.
func Nearest(point []float32, centres [][]float32) (nearest int, squared float64) {
	squared = math.Inf(1)
	for k, centre := range centres {
		if d := SquaredDistance(point, centre); d < squared {
			nearest, squared = k, d
		}
	}
	return nearest, squared
}

// Largest returns the indices of a few largest values, the largest first.
func Largest(values []float32, count int) (best []int) {
	for i, value := range values {
		at := len(best)
		for at > 0 && values[best[at-1]] < value {
			at--
		}
		if at < count {
			best = slices.Insert(best[:min(len(best), count-1)], at, i)
		}
	}
	return best
}
