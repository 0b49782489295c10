package cluster

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func ExampleScore() {
	fmt.Printf("%.3f\n", Score([]int{0, 0, 0, 1, 2}, []string{"Getting", "Getting", "Arriving", "Arriving", "Arriving"}))
	// Output: {0.800 0.600 0.686 0.733 0.600 0.660}
}

func TestBCubedIsAMeanOverPoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		clusters := rapid.SliceOfN(rapid.IntRange(0, 4), 1, 30).Draw(t, "clusters")
		gold := rapid.SliceOfN(rapid.IntRange(0, 4), len(clusters), len(clusters)).Draw(t, "gold")
		var precision, recall float64
		for i := range clusters {
			var both, sameCluster, sameClass float64
			for j := range clusters {
				if clusters[i] == clusters[j] {
					sameCluster++
				}
				if gold[i] == gold[j] {
					sameClass++
				}
				if clusters[i] == clusters[j] && gold[i] == gold[j] {
					both++
				}
			}
			precision, recall = precision+both/sameCluster/float64(len(gold)), recall+both/sameClass/float64(len(gold))
		}
		if s := Score(clusters, gold); math.Abs(s.Precision-precision)+math.Abs(s.Recall-recall) > 1e-9 {
			t.Fatalf("got %+v, want %g and %g", s, precision, recall)
		}
	})
}
