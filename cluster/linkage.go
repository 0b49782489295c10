package cluster

import (
	"cmp"
	"math"
	"slices"
)

// Linkage is a distance between clusters.
type Linkage int

const (
	// Average is the mean distance between the points of one cluster and those of the other.
	Average Linkage = iota
	// Ward is √(2·|A|·|B| / (|A| + |B|)) times the distance between the centres of A and B.
	Ward
)

// Agglomerate joins the two nearest clusters until one is left. It follows chains of nearest
// neighbours (Müllner, 2011), which takes O(n²) time, and 2n² bytes. Ward needs the Euclidean metric.
func Agglomerate(points [][]float32, linkage Linkage, metric Metric) Dendrogram {
	tree := Dendrogram{Points: len(points)}
	if len(points) < 2 {
		return tree
	}
	f := newForest(Distances(points, metric), linkage)
	var chain []int // each cluster's nearest is the one after it
	for len(f.active) > 1 {
		if len(chain) == 0 {
			chain = append(chain, f.active[0])
		}
		a, previous := chain[len(chain)-1], -1
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		if b := f.nearest(a, previous); b != previous {
			chain = append(chain, b)
			continue
		}
		chain = chain[:len(chain)-2]
		tree.Merges = append(tree.Merges, f.merge(a, previous))
	}
	slices.SortStableFunc(tree.Merges, func(a, b Merge) int { return cmp.Compare(a.Distance, b.Distance) })
	return tree
}

// forest is the clusters so far, each known by one of its points.
type forest struct {
	linkage   Linkage
	distances Triangle // squared for Ward, whose update is linear in the squares
	active    []int
	sizes     []float32
}

func newForest(distances Triangle, linkage Linkage) *forest {
	if linkage == Ward {
		for i, d := range distances.values {
			distances.values[i] = d * d
		}
	}
	return &forest{linkage, distances, Indices(distances.points), slices.Repeat([]float32{1}, distances.points)}
}

// nearest returns the cluster nearest to a. A tie goes to preferred (-1 for none), so that every chain ends.
func (f *forest) nearest(a, preferred int) int {
	best, least := preferred, float32(0)
	if preferred >= 0 {
		least = *f.distances.at(a, preferred)
	}
	for _, c := range f.active {
		if c != a && (best < 0 || *f.distances.at(a, c) < least) {
			best, least = c, *f.distances.at(a, c)
		}
	}
	return best
}

// merge puts a into b, and updates the distances by the formulas of Lance and Williams.
func (f *forest) merge(a, b int) Merge {
	f.active = slices.DeleteFunc(f.active, func(c int) bool { return c == a })
	na, nb, ab := f.sizes[a], f.sizes[b], *f.distances.at(a, b)
	for _, c := range f.active {
		if c == b {
			continue
		}
		ac, bc := *f.distances.at(a, c), f.distances.at(b, c)
		joined := (na*ac + nb**bc) / (na + nb)
		if f.linkage == Ward {
			nc := f.sizes[c]
			joined = ((na+nc)*ac + (nb+nc)**bc - nc*ab) / (na + nb + nc)
		}
		// A merge never brings a cluster nearer. The chain relies on that, so rounding must not break it.
		*bc = max(joined, min(ac, *bc))
	}
	f.sizes[b] += na

	distance := float64(ab)
	if f.linkage == Ward {
		distance = math.Sqrt(distance)
	}
	return Merge{A: a, B: b, Distance: distance}
}
