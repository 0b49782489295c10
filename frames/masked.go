package frames

import (
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Three facts of the paper's development set, from FrameNet 1.7.
const (
	// DefaultAlpha is the best weight of MASK in Mix.
	DefaultAlpha = 0.7

	maxFramesOfAVerb = 4
	framePairShare   = 390.0 / 44850 // of all pairs of lexical units, those in one frame
)

// masked is the method of Yamada, Sasano and Takeda (2021). It divides a verb on MASK, which does not
// see the verb's spelling, and joins units on Mix.
type masked struct {
	alpha   float32
	linkage cluster.Linkage
}

func (m masked) cluster(evidence Evidence, settings Settings) ([]int, error) {
	return twoStep{
		divide: func(targets []int, rng *rand.Rand) []int {
			return cluster.XMeans(cluster.Select(evidence.Mask, targets), maxFramesOfAVerb, rng)
		},
		centres: func(units [][]int) ([][]float32, error) {
			centres := make([][]float32, len(units))
			parallel.For(len(units), func(u int) {
				word, mask := cluster.Select(evidence.Word, units[u]), cluster.Select(evidence.Mask, units[u])
				centres[u] = Mix(cluster.Mean(word), cluster.Mean(mask), m.alpha)
			})
			return centres, nil
		},
		join: func(centres [][]float32) []int {
			return cluster.Agglomerate(centres, m.linkage).CutAtPairShare(framePairShare / settings.Granularity)
		},
	}.cluster(evidence.Verbs, settings.Seed)
}

// Mix returns (1 − alpha)·word + alpha·mask.
func Mix(word, mask []float32, alpha float32) []float32 {
	mix := make([]float32, len(word))
	for i := range mix {
		mix[i] = (1-alpha)*word[i] + alpha*mask[i]
	}
	return mix
}
