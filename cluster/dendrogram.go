package cluster

import "slices"

// Dendrogram is the history of an agglomeration, nearest merge first.
type Dendrogram struct {
	Points int
	Merges []Merge
}

// Merge joins the cluster that has point A to the one that has point B.
type Merge struct {
	A, B     int
	Distance float64
}

// CutAtPairShare returns the clusters after the first merge at which the given share of all pairs of
// points lie in one cluster.
func (d Dendrogram) CutAtPairShare(share float64) []int {
	wanted := share * float64(d.Points*(d.Points-1)/2)
	return d.cut(func(_ Merge, pairs int) bool { return float64(pairs) >= wanted })
}

// CutAtDistance returns the clusters after all merges up to a distance.
func (d Dendrogram) CutAtDistance(distance float64) []int {
	return d.cut(func(next Merge, _ int) bool { return next.Distance > distance })
}

// CutInto returns so many clusters, or as near to that as there can be.
func (d Dendrogram) CutInto(clusters int) []int {
	d.Merges = d.Merges[:min(max(d.Points-clusters, 0), len(d.Merges))]
	return d.cut(func(Merge, int) bool { return false })
}

// cut merges until stop holds, given the next merge and how many pairs of points share a cluster so far.
func (d Dendrogram) cut(stop func(next Merge, pairs int) bool) []int {
	parents, sizes := Indices(d.Points), slices.Repeat([]int{1}, d.Points)
	root := func(i int) int {
		for parents[i] != i {
			parents[i] = parents[parents[i]]
			i = parents[i]
		}
		return i
	}

	pairs := 0
	for _, merge := range d.Merges {
		if stop(merge, pairs) {
			break
		}
		a, b := root(merge.A), root(merge.B)
		pairs += sizes[a] * sizes[b]
		parents[a], sizes[b] = b, sizes[a]+sizes[b]
	}

	roots := make([]int, d.Points)
	for i := range roots {
		roots[i] = root(i)
	}
	labels, _ := Label(roots)
	return labels
}
