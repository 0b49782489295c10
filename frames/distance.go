package frames

import (
	"math"
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
)

// Distances between frame vectors, which have length 1: from 0 to 2, and about 1.4 between unrelated verbs.
// They were tuned on verbs that the analyser was not trained on.
const (
	senseDistance = 0.8 // beyond which two groups of a verb's targets are two units
	frameDistance = 0.8 // up to which units are one frame
	// The direction of n targets strays from that of their sense by about √(noise/n).
	noise = 0.2
	// Granularity g multiplies both distances by g to this power: by 1.4 at 0.1, and by 0.7 at 10.
	granularityPower = -0.15
)

// byDistance stops both steps at a fixed distance. A rule that counts pairs or points would give a
// narrow corpus as many frames as a broad one, and a frequent verb more senses than a rare one.
func byDistance(evidence Evidence, settings Settings) ([]int, error) {
	scale := math.Pow(settings.Granularity, granularityPower)
	apart := func(a, b [][]float32) bool {
		chance := noise/float64(len(a)) + noise/float64(len(b))
		return math.Sqrt(max(cluster.SquaredDistance(cluster.Direction(a), cluster.Direction(b))-chance, 0)) > scale*senseDistance
	}
	return twoStep{
		divide: func(targets []int, rng *rand.Rand) []int {
			return cluster.Divide(cluster.Select(evidence.Frame, targets), apart, rng)
		},
		centre: func(targets []int) []float32 { return cluster.Direction(cluster.Select(evidence.Frame, targets)) },
		join: func(centres [][]float32) []int {
			return cluster.Agglomerate(centres, cluster.Average).CutAtDistance(scale * frameDistance)
		},
	}.cluster(evidence.Verbs, settings.Seed)
}
