package frames

import (
	"hash/crc32"
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// The first of two steps divides each verb's targets into pseudo lexical units. The second joins the units of
// all verbs into frames.

// divideVerbs returns each target's unit, given a way to label the targets of one verb.
func divideVerbs(verbs []string, seed uint64, divide func(targets []int, rng *rand.Rand) []int) []int {
	byVerb, parts := cluster.Groups(verbs), make([]int, len(verbs))
	parallel.For(len(byVerb), func(v int) {
		targets := byVerb[v]
		for i, part := range divide(targets, randomFor(verbs[targets[0]], seed)) {
			parts[targets[i]] = part
		}
	})
	unitOf, _ := cluster.Label(zip(verbs, parts))
	return unitOf
}

// randomFor gives each verb its own stream, so that its units depend on neither the cores nor the other verbs.
func randomFor(verb string, seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(verb)))))
}
