package inventory

import (
	"fmt"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Move puts a lexical unit, or one example, in another frame.
type Move struct {
	From    Ref       `json:"from,omitzero"    doc:"With lemma, the lexical unit. It may be left out if only one frame has the verb."`
	Lemma   string    `json:"lemma,omitzero"`
	Example corpus.ID `json:"example,omitzero" doc:"In place of a lexical unit: an example's id or, if that is no number, its target_id."`
	To      Ref       `json:"to"`
	New     bool      `json:"new,omitzero"     doc:"Makes a frame, with to as its name."`
}

func (m Move) apply(e *edit) (string, error) {
	switch hasExample := m.Example != (corpus.ID{}); {
	case hasExample && (m.Lemma != "" || m.From != Ref{}):
		return "", fault.Invalid("example", "cannot be given with lemma or from")
	case hasExample:
		return m.moveExample(e)
	case m.Lemma == "":
		return "", fault.Invalid("lemma", "is missing, and so is example")
	}
	lemma := corpus.FoldLemma(m.Lemma)
	from, err := m.origin(e, lemma)
	if err != nil {
		return "", err
	}
	prototypes, err := e.prototypesOf(from, "lemma", lemma)
	if err != nil {
		return "", err
	}
	to, err := m.destination(e, from.ID)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("moved %s from %s to %s", lemma, from.Name, to.Name), e.movePrototypes(prototypes, from.ID, to.ID)
}

// moveExample gives the example a prototype of its own, since it would hardly shift the mean of a large one.
func (m Move) moveExample(e *edit) (string, error) {
	example, err := e.findExample("example", m.Example)
	if err != nil {
		return "", err
	}
	to, err := m.destination(e, example.frame)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("moved example %d, of %s, to %s", example.id, example.lemma, to.Name), e.moveExamples([]int{example.id}, to.ID, example.lemma, true)
}

func (m Move) origin(e *edit, lemma string) (frameRow, error) {
	if m.From != (Ref{}) {
		return e.findFrame("from", m.From)
	}
	found, err := e.framesWith(lemma)
	switch {
	case err != nil:
		return frameRow{}, err
	case len(found) > 1:
		return frameRow{}, fault.Invalid("from", "is needed, since several frames have %s: %s", lemma, listOf(found))
	}
	return found[0], nil
}

func (m Move) destination(e *edit, from int) (frameRow, error) {
	if m.New {
		name, err := e.freeName("to", m.To.String(), 0)
		if err != nil {
			return frameRow{}, err
		}
		return e.addFrame(name)
	}
	to, err := e.findFrame("to", m.To)
	if err == nil && to.ID == from {
		return to, fault.New(fault.Conflicting, "to", "it is in %s already", to.Name)
	}
	return to, err
}

// prototypesOf returns those of one lexical unit.
func (v *view) prototypesOf(frame frameRow, field, lemma string) ([]int, error) {
	ids, err := database.Column[int](v, `SELECT id FROM prototypes WHERE frame = ? AND lemma = ? AND count > 0`, frame.ID, lemma)
	if err == nil && len(ids) == 0 {
		return nil, fault.New(fault.Absent, field, "%s has no verb %.100q", frame.Name, lemma)
	}
	return ids, err
}
