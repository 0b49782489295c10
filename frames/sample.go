package frames

import (
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/fault"
)

const (
	// verbSample is enough to show a use that one target in a hundred has.
	verbSample = 500
	// MaxPoints bounds what is compared pair by pair, whose distances then take 5 GB.
	MaxPoints = 50_000
)

// CheckCount refuses more targets than the method can compare, given the most points that there is memory for.
func (p Plan) CheckCount(targets, maxPoints int) error {
	if p.allAtOnce && targets > maxPoints {
		return fault.TooLarge("method", "compares all targets with each other, and takes at most %d", maxPoints)
	}
	return nil
}

// Sample returns, in order, the targets to cluster: all those of most verbs, and some of a very frequent one.
func (p Plan) Sample(verbs []string, maxPoints int) (sample []int, err error) {
	byVerb := cluster.Groups(verbs)
	if err := p.CheckCount(len(verbs), maxPoints); err != nil {
		return nil, err
	}
	if p.Needs == WordAndMask && len(byVerb) > maxPoints {
		return nil, fault.TooLarge("method", "takes at most %d different verbs; there are %d", maxPoints, len(byVerb))
	}
	for _, targets := range byVerb {
		if len(targets) > verbSample && !p.allAtOnce {
			randomFor(verbs[targets[0]], ^p.Seed).Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
			targets = targets[:verbSample]
		}
		sample = append(sample, targets...)
	}
	slices.Sort(sample)
	return sample, nil
}

// DividingVector picks, of a target's vectors or of all targets', those that the first step reads. It may be nil.
func DividingVector[V any](p Plan, frame, mask V) (v V) {
	switch p.Needs {
	case FrameVectors:
		return frame
	case WordAndMask:
		return mask
	}
	return v
}

// Extend returns the unit of a target that the sample left out: that of its verb with the nearest centre.
// verbs and vectors are the sample's, as DividingVector picks them.
func (c Clustering) Extend(verbs []string, vectors [][]float32) func(verb string, vector []float32) int {
	units, centres := map[string][]int{}, map[string][][]float32{}
	for unit, targets := range cluster.Members(c.UnitOf) {
		verb := verbs[targets[0]]
		if units[verb] = append(units[verb], unit); vectors != nil {
			centres[verb] = append(centres[verb], cluster.Mean(cluster.Select(vectors, targets)))
		}
	}
	return func(verb string, vector []float32) int {
		nearest, _ := cluster.Nearest(vector, centres[verb])
		return units[verb][nearest]
	}
}
