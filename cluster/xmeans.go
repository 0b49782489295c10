package cluster

import (
	"math"
	"math/rand/v2"
	"unsafe"
)

// XMeans finds between 1 and maxClusters clusters (Pelleg and Moore, 2000). From one cluster, it tries
// to split each in two, keeps the splits that raise the BIC, refits all centres, and repeats.
//
// Identical points count once. Otherwise copies of a point would have no variance, which the BIC
// rewards without bound.
func XMeans(points [][]float32, maxClusters int, rng *rand.Rand) []int {
	if len(points) == 0 {
		return nil
	}
	distinct, original := withoutCopies(points)
	p := kMeans(distinct, distinct[:1])
	for len(p.centres) < maxClusters {
		var centres [][]float32
		spare := maxClusters - len(p.centres)
		for k, members := range Members(p.labels) {
			if spare > 0 {
				if halves, ok := split(Select(distinct, members), rng); ok {
					centres, spare = append(centres, halves...), spare-1
					continue
				}
			}
			centres = append(centres, p.centres[k])
		}
		before := len(p.centres)
		if p = kMeans(distinct, centres); len(p.centres) <= before {
			break
		}
	}
	return Select(p.labels, original)
}

// split returns the centres of two halves of points, if two explain them better than one.
func split(points [][]float32, rng *rand.Rand) (centres [][]float32, ok bool) {
	if len(points) <= 2 { // two clusters would leave no variance to estimate
		return nil, false
	}
	halves := bisect(points, rng)
	return halves.centres, len(halves.centres) == 2 && bic(halves) > bic(kMeans(points, points[:1]))
}

// bic is the Bayesian information criterion of K spherical Gaussians on N points in d dimensions:
//
//	s = cost / (N − K),  p = K + d·K
//	BIC = Σ over clusters of size n:  n·ln(n/N) − (n/2)·ln 2π − (n·d/2)·ln s − (n − K)/2 − (p/2)·ln N
//
// The last term stands inside the sum, as in pyclustering. The textbook charges it once, but the
// published results of frame induction rest on this form.
func bic(p partition) float64 {
	total, k, d := float64(len(p.labels)), float64(len(p.centres)), float64(len(p.centres[0]))
	variance, parameters := p.cost/(total-k), k+d*k
	var sum float64
	for _, members := range Members(p.labels) {
		n := float64(len(members))
		sum += n*math.Log(n/total) - n/2*math.Log(2*math.Pi) - n*d/2*math.Log(variance) - (n-k)/2 - parameters/2*math.Log(total)
	}
	return sum
}

// withoutCopies returns the distinct points, and for each point its index among them.
func withoutCopies(points [][]float32) (distinct [][]float32, original []int) {
	keys := make([]string, len(points))
	for i, p := range points {
		keys[i] = unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(p))), 4*len(p))
	}
	original, count := Label(keys)
	distinct = make([][]float32, count)
	for i, p := range points {
		distinct[original[i]] = p
	}
	return distinct, original
}
