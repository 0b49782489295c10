// Package cluster is mathematics on vectors: X-means, bisection, agglomerative linkage, and the scores of a clustering.
//
// A clustering is a label for each point. Labels count from 0, in the order of first appearance.
// Distances are Euclidean. All points of a call must have the same length, and are not changed.
package cluster

import "gonum.org/v1/gonum/blas/blas32"

// Label numbers the distinct keys, and returns how many there are.
func Label[K comparable](keys []K) (labels []int, count int) {
	labels = make([]int, len(keys))
	numbers := map[K]int{}
	for i, key := range keys {
		number, ok := numbers[key]
		if !ok {
			number = len(numbers)
			numbers[key] = number
		}
		labels[i] = number
	}
	return labels, len(numbers)
}

// Members lists the indices that have each label.
func Members(labels []int) [][]int {
	var members [][]int
	for i, label := range labels {
		for label >= len(members) {
			members = append(members, nil)
		}
		members[label] = append(members[label], i)
	}
	return members
}

// Select returns the points at the given indices.
func Select[Point any](points []Point, indices []int) []Point {
	selected := make([]Point, len(indices))
	for i, index := range indices {
		selected[i] = points[index]
	}
	return selected
}

// Mean returns the mean of one or more points.
func Mean(points [][]float32) []float32 {
	mean := make([]float32, len(points[0]))
	for _, p := range points {
		blas32.Axpy(1, dense(p), dense(mean))
	}
	blas32.Scal(1/float32(len(points)), dense(mean))
	return mean
}

// Direction returns the mean of one or more points, scaled to length 1.
func Direction(points [][]float32) []float32 {
	mean := Mean(points)
	blas32.Scal(1/max(blas32.Nrm2(dense(mean)), 1e-12), dense(mean))
	return mean
}

// SquaredDistance subtracts first, so near points lose nothing to cancellation.
func SquaredDistance(a, b []float32) float64 {
	b = b[:len(a)]
	var s0, s1, s2, s3 float32 // four sums keep the processor's adders busy
	i := 0
	for ; i+4 <= len(a); i += 4 {
		x, y := a[i:i+4:i+4], b[i:i+4:i+4]
		d0, d1, d2, d3 := x[0]-y[0], x[1]-y[1], x[2]-y[2], x[3]-y[3]
		s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
	}
	for ; i < len(a); i++ {
		s0 += (a[i] - b[i]) * (a[i] - b[i])
	}
	return float64(s0 + s1 + s2 + s3)
}

func dense(v []float32) blas32.Vector { return blas32.Vector{N: len(v), Inc: 1, Data: v} }
