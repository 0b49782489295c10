package inventory

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Split makes a new frame of part of another: some of its verbs, or else the smaller of the two halves that its vectors suggest.
type Split struct {
	Frame  Ref      `json:"frame"`
	Lemmas []string `json:"lemmas,omitzero"`
	Name   string   `json:"name,omitzero" doc:"Of the new frame. The default is made of its verbs."`
}

// part is what leaves a frame: whole prototypes, or some examples of one.
type part struct {
	prototypes, examples []int
	units                []frames.LexicalUnit
}

func (p *part) take(prototype loadedPrototype) {
	p.prototypes, p.units = append(p.prototypes, prototype.id), append(p.units, prototype.LexicalUnit)
}

func (s Split) apply(e *edit) (string, error) {
	frame, err := e.findFrame("frame", s.Frame)
	if err != nil {
		return "", err
	}
	leaving, err := s.choose(e, frame)
	if err != nil {
		return "", err
	}
	name, err := s.name(e, leaving)
	if err != nil {
		return "", err
	}
	made, err := e.addFrame(name)
	if err != nil {
		return "", err
	}
	description := fmt.Sprintf("split %s from %s", name, frame.Name)
	if leaving.examples != nil {
		return description, e.moveExamples(leaving.examples, made.ID, leaving.units[0].Lemma, false)
	}
	return description, e.movePrototypes(leaving.prototypes, frame.ID, made.ID)
}

func (s Split) name(e *edit, leaving part) (string, error) {
	if s.Name != "" {
		return e.freeName("name", s.Name, 0)
	}
	taken, err := e.names()
	return taken.Coin(frames.Rank(leaving.units)), err
}

func (s Split) choose(e *edit, frame frameRow) (leaving part, err error) {
	prototypes, err := e.prototypes(`frame = ?`, frame.ID)
	switch {
	case err != nil:
	case len(s.Lemmas) > 0:
		leaving, err = s.chooseVerbs(e, frame, prototypes)
	case len(prototypes) > 0:
		leaving, err = e.halve(prototypes)
	}
	if err == nil && (len(leaving.units) == 0 || len(leaving.prototypes) == len(prototypes)) {
		err = fault.New(fault.Conflicting, "frame", "%s cannot be split so: one part would be empty", frame.Name)
	}
	return leaving, err
}

func (s Split) chooseVerbs(e *edit, frame frameRow, prototypes []loadedPrototype) (leaving part, err error) {
	chosen := map[string]bool{}
	for _, lemma := range s.Lemmas {
		if lemma = corpus.FoldLemma(lemma); !chosen[lemma] {
			if _, err := e.prototypesOf(frame, "lemmas", lemma); err != nil {
				return leaving, err
			}
		}
		chosen[lemma] = true
	}
	for _, p := range prototypes {
		if chosen[p.Lemma] {
			leaving.take(p)
		}
	}
	return leaving, nil
}

// halve divides the largest prototype itself if it is nearly the whole frame, since all that could leave otherwise is strays.
func (v *view) halve(prototypes []loadedPrototype) (part, error) {
	size := sizeOf(prototypes)
	if largest := slices.MaxFunc(prototypes, func(a, b loadedPrototype) int { return a.Count - b.Count }); 20*largest.Count >= 19*size {
		if leaving, err := v.halveExamples(largest); err != nil || leaving.examples != nil {
			return leaving, err
		}
	}
	return halvePrototypes(prototypes, size), nil
}

// halvePrototypes weighs each by its count.
func halvePrototypes(prototypes []loadedPrototype, size int) (leaving part) {
	const weights = 1000
	var points [][]float32
	var owners []int
	for i, p := range prototypes {
		copies := 1 + weights*p.Count/size
		points, owners = append(points, slices.Repeat([][]float32{p.Direction}, copies)...), append(owners, slices.Repeat([]int{i}, copies)...)
	}
	for _, i := range slices.Compact(cluster.Select(owners, smallerHalf(points))) {
		leaving.take(prototypes[i])
	}
	return leaving
}

func (v *view) halveExamples(p loadedPrototype) (leaving part, err error) {
	stored, err := v.vectors(`prototype = ?`, p.id)
	if err != nil || len(stored) == 0 {
		return leaving, err
	}
	points := make([][]float32, len(stored))
	for i, s := range stored {
		points[i] = s.vector.Floats()
	}
	for _, i := range smallerHalf(points) {
		leaving.examples, leaving.units = append(leaving.examples, stored[i].example), []frames.LexicalUnit{p.LexicalUnit}
	}
	return leaving, nil
}

// smallerHalf is empty if the points are all the same.
func smallerHalf(points [][]float32) []int {
	halves := append(cluster.Members(cluster.Bisect(points, rand.New(rand.NewPCG(0, 0)))), nil)
	if len(halves[0]) < len(halves[1]) {
		return halves[0]
	}
	return halves[1]
}
