package frames

import "github.com/evoke-nlp/evoke/cluster"

// Clustering puts each target in a unit, whose targets have one verb, and each unit in a frame.
type Clustering struct {
	UnitOf  []int // by target
	FrameOf []int // by unit
}

// Labels returns each target's frame.
func (c Clustering) Labels() []int { return cluster.Select(c.FrameOf, c.UnitOf) }

// FromLabels returns the clustering in which targets with equal labels share a frame.
func FromLabels[L comparable](verbs []string, labels []L) (c Clustering) {
	frameOf, _ := cluster.Label(labels)
	c.UnitOf, _ = cluster.Label(zip(verbs, frameOf))
	for _, targets := range cluster.Members(c.UnitOf) {
		c.FrameOf = append(c.FrameOf, frameOf[targets[0]])
	}
	return c
}

type pair[A, B comparable] struct {
	a A
	b B
}

func zip[A, B comparable](as []A, bs []B) []pair[A, B] {
	pairs := make([]pair[A, B], len(as))
	for i := range pairs {
		pairs[i] = pair[A, B]{as[i], bs[i]}
	}
	return pairs
}
