// Package frames groups targets by the frame that they evoke, and finds the frame of a new target.
package frames

import (
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
)

type method struct {
	name     string
	Needs    Need
	defaults func(Encoder) Settings
	// cluster takes one or more targets. The same arguments give the same result.
	cluster func(Evidence, Settings) (Clustering, error)
	// allAtOnce is set if it compares every target with every other, whatever their verbs.
	allAtOnce bool
	// The paper's methods read their thresholds off gold frames, and do not search for them. Either may be nil.
	measureDivideAt, measureJoinAt func(census) float64
}

// The alphas are those that the paper picked on its development set.
var methods = []method{
	{name: "analyser", Needs: FrameVectors, defaults: distanceDefaults, cluster: byDistance},
	maskedMethod("masked", byXMeans, cluster.Average, DefaultAlpha),
	maskedMethod("masked-ward", byXMeans, cluster.Ward, 0.8),
	maskedMethod("average-average", byLinkage, cluster.Average, 0.6),
	maskedMethod("average-ward", byLinkage, cluster.Ward, 0.9),
	maskedMethod("verb-average", undivided, cluster.Average, 0.9),
	maskedMethod("verb-ward", undivided, cluster.Ward, 0.8),
	oneStepMethod("one-step-average", cluster.Average),
	oneStepMethod("one-step-ward", cluster.Ward),
	{name: "verb", defaults: func(Encoder) Settings { return Settings{} }, cluster: oneFrameAVerb},
	{name: "arefyev", Needs: Lemmatised, defaults: arefyevDefaults, cluster: arefyev, allAtOnce: true},
	{name: "anwar", Needs: Static, defaults: anwarDefaults, cluster: anwar, allAtOnce: true},
	{name: "ribeiro", Needs: AnyVectors, defaults: ribeiroDefaults, cluster: ribeiro, allAtOnce: true},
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

func oneFrameAVerb(evidence Evidence, _ Settings) (Clustering, error) {
	return FromLabels(evidence.Verbs, evidence.Verbs), nil
}
