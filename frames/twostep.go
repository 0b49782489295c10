package frames

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Two facts of the paper's development set, from FrameNet 1.7.
const (
	maxFramesOfAVerb = 4
	framePairShare   = 390.0 / 44850 // of all pairs of lexical units, those in one frame
)

// MaxUnits bounds the pseudo lexical units of one induction, whose distances then take 1.8 GB.
// English has about 12,000 verbs.
const MaxUnits = 30_000

// ErrTooManyUnits reports a corpus beyond MaxUnits.
var ErrTooManyUnits = fmt.Errorf("the verbs have more than %d senses between them, which is the limit", MaxUnits)

// twoStep is the method of Yamada, Sasano and Takeda (2021). Step 1 divides each verb's targets into
// pseudo lexical units on MASK, which does not see the verb's spelling. Step 2 joins the units of all
// verbs into frames on Mix.
type twoStep struct {
	alpha   float32
	linkage cluster.Linkage
}

func (m twoStep) cluster(evidence Evidence, seed uint64) ([]int, error) {
	units := pseudoUnits(evidence, seed)
	if len(units) > MaxUnits {
		return nil, ErrTooManyUnits
	}
	centres := make([][]float32, len(units))
	parallel.For(len(units), func(u int) {
		word, mask := cluster.Select(evidence.Word, units[u]), cluster.Select(evidence.Mask, units[u])
		centres[u] = Mix(cluster.Mean(word), cluster.Mean(mask), m.alpha)
	})

	labels := make([]int, len(evidence.Verbs))
	for u, frame := range cluster.Agglomerate(centres, m.linkage).CutAtPairShare(framePairShare) {
		for _, target := range units[u] {
			labels[target] = frame
		}
	}
	return labels, nil
}

// pseudoUnits returns the targets of each unit.
func pseudoUnits(evidence Evidence, seed uint64) [][]int {
	verbOf, _ := cluster.Label(evidence.Verbs)
	verbs := cluster.Members(verbOf)
	type unit struct{ verb, sense int }
	unitOf := make([]unit, len(verbOf))
	parallel.For(len(verbs), func(v int) {
		targets := verbs[v]
		// Each verb has its own random stream, so its units depend on neither the cores nor the other verbs.
		rng := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(evidence.Verbs[targets[0]])))))
		for i, sense := range cluster.XMeans(cluster.Select(evidence.Mask, targets), maxFramesOfAVerb, rng) {
			unitOf[targets[i]] = unit{v, sense}
		}
	})
	labels, _ := cluster.Label(unitOf)
	return cluster.Members(labels)
}
