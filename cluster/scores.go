package cluster

// Scores compare a clustering with gold classes. Each is between 0 and 1.
type Scores struct {
	// Purity is the share of points that are of their cluster's most frequent class.
	// InversePurity swaps the roles of clusters and classes. PiF is the harmonic mean of the two.
	Purity, InversePurity, PiF float64
	// Precision (B-cubed) is the mean, over points, of the share of a point's cluster that is of its class.
	// Recall swaps the roles. BcF is the harmonic mean of the two.
	Precision, Recall, BcF float64
}

// Score takes the cluster and the gold class of each of one or more points.
func Score[C, G comparable](clusters []C, gold []G) Scores {
	found, _ := Label(clusters)
	wanted, _ := Label(gold)
	var s Scores
	s.Purity, s.Precision = homogeneity(found, wanted)
	s.InversePurity, s.Recall = homogeneity(wanted, found)
	s.PiF = 2 * s.Purity * s.InversePurity / (s.Purity + s.InversePurity)
	s.BcF = 2 * s.Precision * s.Recall / (s.Precision + s.Recall)
	return s
}

// homogeneity says how far each group keeps to one class.
func homogeneity(groups, classes []int) (purity, bCubed float64) {
	for _, members := range Members(groups) {
		counts := map[int]int{}
		for _, i := range members {
			counts[classes[i]]++
		}
		largest, squares := 0, 0
		for _, n := range counts {
			largest, squares = max(largest, n), squares+n*n
		}
		purity += float64(largest)
		bCubed += float64(squares) / float64(len(members))
	}
	return purity / float64(len(groups)), bCubed / float64(len(groups))
}
