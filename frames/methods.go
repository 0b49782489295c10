// Package frames groups targets by the frame that they evoke.
package frames

import (
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
)

// Evidence is what a method knows of the targets, each slice in their order.
type Evidence struct {
	Verbs      []string    // lemmas
	Word, Mask [][]float32 // nil unless the method needs vectors
}

// Method is a way to induce frames.
type Method struct {
	Name         string
	NeedsVectors bool
	// Cluster returns a label for each target. The same evidence and seed give the same labels.
	Cluster func(evidence Evidence, seed uint64) ([]int, error)
}

// DefaultAlpha is the weight of MASK in Mix that the paper found best on its development set.
const DefaultAlpha = 0.7

// methods has the default first.
var methods = []Method{
	{Name: "masked", NeedsVectors: true, Cluster: twoStep{DefaultAlpha, cluster.Average}.cluster},
	{Name: "masked-ward", NeedsVectors: true, Cluster: twoStep{0.8, cluster.Ward}.cluster},
	{Name: "verb", Cluster: oneFrameAVerb},
}

// MethodNames lists the methods, the default first.
func MethodNames() []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.Name
	}
	return names
}

// FindMethod returns the method of that name, or the default for an empty name.
func FindMethod(name string) (Method, bool) {
	i := slices.IndexFunc(methods, func(m Method) bool { return m.Name == name || name == "" })
	if i < 0 {
		return Method{}, false
	}
	return methods[i], true
}

func oneFrameAVerb(evidence Evidence, _ uint64) ([]int, error) {
	labels, _ := cluster.Label(evidence.Verbs)
	return labels, nil
}

// Mix returns (1 − alpha)·word + alpha·mask.
func Mix(word, mask []float32, alpha float32) []float32 {
	mix := make([]float32, len(word))
	for i := range mix {
		mix[i] = (1-alpha)*word[i] + alpha*mask[i]
	}
	return mix
}
