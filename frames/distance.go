package frames

import (
	"math"
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
)

// Distances between frame vectors, which have length 1: from 0 to 2, and about 1.4 between unrelated verbs.
// They were tuned on verbs that the analyser was not trained on.
const (
	senseDistance = 0.52 // beyond which two groups of a verb's targets are two units
	frameDistance = 0.78 // up to which units are one frame
	// The direction of n targets strays from that of their sense by about √(noise/n).
	noise        = 0.7
	hiddenSample = 16 // targets of each unit
	hiddenWeight = 0.6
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
		centres: evidence.centres,
		join: func(centres [][]float32) []int {
			return cluster.Agglomerate(centres, cluster.Average).CutAtDistance(scale * frameDistance)
		},
	}.cluster(evidence.Verbs, settings.Seed)
}

// centres mixes each unit's mean with that of a few of its targets with the verb hidden. What the analyser makes
// of a verb that it has not learned is often wrong in the same way for all its targets, and their contexts are not.
func (e Evidence) centres(units [][]int) ([][]float32, error) {
	var sample []int
	for _, targets := range units {
		count := min(len(targets), hiddenSample)
		for i := range count {
			sample = append(sample, targets[i*len(targets)/count])
		}
	}
	hidden, err := e.Hidden(sample)
	if err != nil {
		return nil, err
	}
	centres := make([][]float32, len(units))
	for u, targets := range units {
		count := min(len(targets), hiddenSample)
		mix := Mix(cluster.Mean(cluster.Select(e.Frame, targets)), cluster.Mean(hidden[:count]), hiddenWeight)
		centres[u], hidden = cluster.Direction([][]float32{mix}), hidden[count:]
	}
	return centres, nil
}
