// Package frames groups targets by the frame that they evoke, and finds the frame of a new target.
package frames

import (
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
)

// Evidence is what a method knows of the targets, each slice in their order.
type Evidence struct {
	Verbs             []string       // lemmas
	Frequency         map[string]int // of each verb in the corpus, if the targets are a sample of it
	Frame, Word, Mask [][]float32    // those that the method needs
	// Hidden returns frame vectors that do not see the verb. Each costs a pass, so a method asks for few.
	Hidden func(targets []int) ([][]float32, error)

	Own         [][]float32 // a baseline's vectors
	Substitutes [][]string  // for each verb, the lemmas that the encoder would coordinate with it
}

// Need is the evidence that a method reads.
type Need int

// The needs.
const (
	NoVectors    Need = iota
	FrameVectors      // the analyser's, with Hidden
	WordAndMask       // the encoder's

	Lemmatised // Own is WORD in the lemmatised sentence; and Substitutes
	Static     // Own is made of word vectors by StaticVectors
	AnyVectors // Own is the user's, or else WORD
)

type method struct {
	name     string
	needs    Need
	defaults func(Encoder) Settings
	// cluster takes one or more targets. The same arguments give the same result.
	cluster func(Evidence, Settings) (Clustering, error)
	// allAtOnce is set if it compares every target with every other, whatever their verbs.
	allAtOnce bool
}

// The alphas are those that the paper picked on its development set.
var methods = []method{
	{name: "analyser", needs: FrameVectors, defaults: distanceDefaults, cluster: byDistance},
	maskedMethod("masked", byXMeans, cluster.Average, DefaultAlpha),
	maskedMethod("masked-ward", byXMeans, cluster.Ward, 0.8),
	maskedMethod("average-average", byLinkage, cluster.Average, 0.6),
	maskedMethod("average-ward", byLinkage, cluster.Ward, 0.9),
	maskedMethod("verb-average", undivided, cluster.Average, 0.9),
	maskedMethod("verb-ward", undivided, cluster.Ward, 0.8),
	oneStepMethod("one-step-average", cluster.Average),
	oneStepMethod("one-step-ward", cluster.Ward),
	{name: "verb", defaults: func(Encoder) Settings { return Settings{} }, cluster: oneFrameAVerb},
	{"arefyev", Lemmatised, arefyevDefaults, arefyev, true},
	{"anwar", Static, anwarDefaults, anwar, true},
	{"ribeiro", AnyVectors, ribeiroDefaults, ribeiro, true},
}

// MethodNames lists the methods, the default first. A user who chooses an encoder wants a method that reads it.
func MethodNames(defaultEncoder bool) []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.name
	}
	if !defaultEncoder {
		return append(names[1:], names[0])
	}
	return names
}

func findMethod(name string) (method, bool) {
	i := slices.IndexFunc(methods, func(m method) bool { return m.name == name })
	if i < 0 {
		return method{}, false
	}
	return methods[i], true
}

// Cluster runs the plan on one or more targets.
func (p Plan) Cluster(evidence Evidence) (Clustering, error) { return p.cluster(evidence, p.Settings) }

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

func oneFrameAVerb(evidence Evidence, _ Settings) (Clustering, error) {
	return FromLabels(evidence.Verbs, evidence.Verbs), nil
}
