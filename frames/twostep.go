package frames

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// MaxUnits bounds the pseudo lexical units of one induction, whose distances then take 1.8 GB.
// English has about 12,000 verbs.
const MaxUnits = 30_000

// ErrTooManyUnits reports a corpus beyond MaxUnits.
var ErrTooManyUnits = fmt.Errorf("the verbs have more than %d senses between them, which is the limit", MaxUnits)

// twoStep first divides each verb's targets into pseudo lexical units, then joins the units of all verbs into frames.
type twoStep struct {
	divide  func(targets []int, rng *rand.Rand) []int // labels the targets of one verb
	centres func(units [][]int) ([][]float32, error)
	join    func(centres [][]float32) []int // labels the units
}

func (m twoStep) cluster(verbs []string, seed uint64) ([]int, error) {
	units := m.units(verbs, seed)
	if len(units) > MaxUnits {
		return nil, ErrTooManyUnits
	}
	centres, err := m.centres(units)
	if err != nil {
		return nil, err
	}

	labels := make([]int, len(verbs))
	for u, frame := range m.join(centres) {
		for _, target := range units[u] {
			labels[target] = frame
		}
	}
	return labels, nil
}

// units returns the targets of each unit.
func (m twoStep) units(verbs []string, seed uint64) [][]int {
	verbOf, _ := cluster.Label(verbs)
	byVerb := cluster.Members(verbOf)
	type unit struct{ verb, sense int }
	unitOf := make([]unit, len(verbOf))
	parallel.For(len(byVerb), func(v int) {
		targets := byVerb[v]
		// Each verb has its own random stream, so its units depend on neither the cores nor the other verbs.
		rng := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(verbs[targets[0]])))))
		for i, sense := range m.divide(targets, rng) {
			unitOf[targets[i]] = unit{v, sense}
		}
	})
	labels, _ := cluster.Label(unitOf)
	return cluster.Members(labels)
}
