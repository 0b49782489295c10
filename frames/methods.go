// Package frames groups targets by the frame that they evoke.
package frames

import (
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
)

// Evidence is what a method knows of the targets, each slice in their order.
type Evidence struct {
	Verbs             []string    // lemmas
	Frame, Word, Mask [][]float32 // those that the method needs
	// Hidden returns frame vectors that do not see the verb. Each costs a pass, so a method asks for few.
	Hidden func(targets []int) ([][]float32, error)
}

// Need is the vectors that a method reads.
type Need int

// The needs.
const (
	NoVectors    Need = iota
	FrameVectors      // the analyser's
	WordAndMask       // the encoder's
)

// The bounds of Settings.Granularity.
const (
	MinGranularity = 0.1
	MaxGranularity = 10
)

// Settings are what a user may choose within a method.
type Settings struct {
	Granularity float64 // 1 is the method's own; above it, frames are more and finer
	Seed        uint64
}

// Method is a way to induce frames.
type Method struct {
	Name  string
	Needs Need
	// Cluster returns a label for each of one or more targets. The same arguments give the same labels.
	Cluster func(Evidence, Settings) ([]int, error)
}

var methods = []Method{
	{"analyser", FrameVectors, byDistance},
	{"masked", WordAndMask, masked{DefaultAlpha, cluster.Average}.cluster},
	{"masked-ward", WordAndMask, masked{0.8, cluster.Ward}.cluster},
	{"verb", NoVectors, oneFrameAVerb},
}

// MethodNames lists the methods, the default first. A user who chooses an encoder wants a method that reads it.
func MethodNames(defaultEncoder bool) []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.Name
	}
	if !defaultEncoder {
		return append(names[1:], names[0])
	}
	return names
}

// FindMethod returns the method of that name.
func FindMethod(name string) (Method, bool) {
	i := slices.IndexFunc(methods, func(m Method) bool { return m.Name == name })
	if i < 0 {
		return Method{}, false
	}
	return methods[i], true
}

func oneFrameAVerb(evidence Evidence, _ Settings) ([]int, error) {
	labels, _ := cluster.Label(evidence.Verbs)
	return labels, nil
}
