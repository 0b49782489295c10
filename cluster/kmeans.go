package cluster

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// partition is a clustering with its centres and its sum of squared distances to them.
type partition struct {
	labels  []int
	centres [][]float32
	cost    float64
}

// kMeans runs Lloyd's algorithm from the given centres. A centre that loses all its points is dropped.
func kMeans(points, centres [][]float32) partition {
	const maxRounds = 100
	var p partition
	for range maxRounds {
		nearest, cost := assign(points, centres)
		labels, _ := Label(nearest)
		if p.cost = cost; slices.Equal(labels, p.labels) {
			break
		}
		centres = nil
		for _, members := range Members(labels) {
			centres = append(centres, Mean(Select(points, members)))
		}
		p.labels, p.centres = labels, centres
	}
	return p
}

func assign(points, centres [][]float32) (nearest []int, cost float64) {
	nearest = make([]int, len(points))
	for i, point := range points {
		k, squared := Nearest(point, centres)
		nearest[i], cost = k, cost+squared
	}
	return nearest, cost
}

// Bisect divides one or more points in two by 2-means, unless they are all the same.
func Bisect(points [][]float32, rng *rand.Rand) []int { return bisect(points, rng).labels }

// bisect returns the best of a few 2-means runs, each seeded by k-means++.
func bisect(points [][]float32, rng *rand.Rand) partition {
	const tries = 3
	best := partition{cost: math.Inf(1)}
	reach := make([]float64, len(points))
	for range tries {
		first := points[rng.IntN(len(points))]
		for i, point := range points {
			reach[i] = SquaredDistance(point, first)
		}
		floats.CumSum(reach, reach)
		second, _ := slices.BinarySearch(reach, rng.Float64()*reach[len(reach)-1])
		if p := kMeans(points, [][]float32{first, points[second]}); p.cost < best.cost {
			best = p
		}
	}
	return best
}
