package cluster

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
	parents, sizes := make([]int, d.Points), make([]int, d.Points)
	for i := range parents {
		parents[i], sizes[i] = i, 1
	}
	root := func(i int) int {
		for parents[i] != i {
			parents[i] = parents[parents[i]]
			i = parents[i]
		}
		return i
	}

	pairs, wanted := 0, share*float64(d.Points*(d.Points-1)/2)
	for _, merge := range d.Merges {
		if float64(pairs) >= wanted {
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
