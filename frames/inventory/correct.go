package inventory

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// Correction is one of Rename, Define, Merge, Split, Delete and Move.
type Correction interface {
	// apply returns a description in the past tense.
	apply(*edit) (string, error)
}

// Correct makes a correction, whole or not at all. It is on disk when Correct returns.
func (inv *Inventory) Correct(c Correction) (Change, error) { return inv.correct(c.apply) }

// Rename gives a frame another name. Its id stays.
type Rename struct {
	Frame Ref    `json:"frame"`
	Name  string `json:"name"`
}

func (r Rename) apply(e *edit) (string, error) {
	frame, err := e.findFrame("frame", r.Frame)
	if err != nil {
		return "", err
	}
	name, err := e.freeName("name", r.Name, frame.ID)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("renamed %s to %s", frame.Name, name), e.updateFrame(frame, name, frame.Definition)
}

// Define sets a frame's definition.
type Define struct {
	Frame      Ref     `json:"frame"`
	Definition *string `json:"definition" nullable:"false" doc:"Empty for none."`
}

func (d Define) apply(e *edit) (string, error) {
	frame, err := e.findFrame("frame", d.Frame)
	switch {
	case err != nil:
		return "", err
	case d.Definition == nil:
		return "", fault.Invalid("definition", "is missing")
	}
	if err := fault.CheckString("definition", *d.Definition, MaxDefinition); err != nil {
		return "", err
	}
	return "defined " + frame.Name, e.updateFrame(frame, frame.Name, *d.Definition)
}

// Merge joins frames. The first keeps its id, and gets the definitions of all.
type Merge struct {
	Frames []Ref  `json:"frames"        minItems:"2"`
	Name   string `json:"name,omitzero" doc:"The default is that of the first."`
}

func (m Merge) apply(e *edit) (string, error) {
	if len(m.Frames) < 2 {
		return "", fault.Invalid("frames", "must be two or more")
	}
	found, err := e.findFrames("frames", m.Frames)
	if err != nil {
		return "", err
	}
	first, name := found[0], found[0].Name
	var definitions []string
	for _, frame := range found {
		if frame.Definition != "" && !slices.Contains(definitions, frame.Definition) {
			definitions = append(definitions, frame.Definition)
		}
		if frame != first {
			err = errors.Join(err, e.removeFrame(frame, first.ID))
		}
	}
	if err == nil && m.Name != "" {
		name, err = e.freeName("name", m.Name, first.ID)
	}
	if err != nil {
		return "", err
	}
	definition := strings.Join(definitions, "\n\n")
	if len(definition) > MaxDefinition {
		return "", fault.TooLarge("frames", "their definitions together are above the limit of %d bytes; shorten one first", MaxDefinition)
	}
	return fmt.Sprintf("merged %s as %s", listOf(found), name), e.updateFrame(first, name, definition)
}

func listOf(frames []frameRow) string {
	names := make([]string, len(frames))
	for i, frame := range frames {
		names[i] = frame.Name
	}
	return strings.Join(names, ", ")
}

// Delete removes frames. Their examples stay in the file, so that verbs like them fit no frame from then on.
type Delete struct {
	Frames []Ref `json:"frames" minItems:"1"`
}

func (d Delete) apply(e *edit) (string, error) {
	if len(d.Frames) == 0 {
		return "", fault.Invalid("frames", "is missing or empty")
	}
	found, err := e.findFrames("frames", d.Frames)
	for _, frame := range found {
		err = errors.Join(err, e.removeFrame(frame, 0))
	}
	return "deleted " + listOf(found), err
}
