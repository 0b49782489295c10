package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// InduceOptions say how to induce frames. The zero value is the default method.
type InduceOptions struct {
	frames.Settings
	Outside
	Progress Progress
}

// Outside are vectors that a baseline takes in place of the encoder's.
type Outside struct {
	// WordVectors returns those that it has of some words in lower case, for anwar.
	WordVectors func(wanted map[string]bool) (map[string][]float32, error)
	// TargetVectors has one for each target, for ribeiro.
	TargetVectors [][]float32
}

// Induction is the frames of a corpus.
type Induction struct {
	Model       string         `json:"model"       doc:"That which made the vectors."`
	Method      string         `json:"method"`
	Frames      []frames.Frame `json:"frames"      doc:"The largest first, with ids from 1."`
	Assignments []Assignment   `json:"assignments" doc:"One for each target, in order."`

	Units int      `json:"-"` // how many the first step made
	Gold  []string `json:"-"` // each target's label; nil unless all have one
}

// Assignment gives a target its frame.
type Assignment struct {
	ID    corpus.ID `json:"id"`
	Frame string    `json:"frame" doc:"The frame's name."`
}

// FrameNames returns each target's frame.
func (in *Induction) FrameNames() []string {
	names := make([]string, len(in.Assignments))
	for i, a := range in.Assignments {
		names[i] = a.Frame
	}
	return names
}

// Induce groups the targets of a corpus into frames and, if output has a path, stores them as an inventory.
// It runs as bulk work, in batches of its own, so the same corpus and seed give the same frames whatever
// else the engine is doing, and however the corpus was divided into shards.
func (e *Engine) Induce(ctx context.Context, input Corpus, options InduceOptions, output Output) (induction *Induction, err error) {
	in, err := e.newInducer(input, options)
	if err == nil && output.Path != "" {
		err = inventory.CheckFree(output.Path, output.Replace)
	}
	if err != nil {
		return nil, err
	}
	recipe := in.recipe(output.Path != "")
	input.checkCount = func(targets int) error { return in.plan.CheckCount(targets, e.maxPoints) }
	err = e.withExamples(ctx, input, recipe, output.Path, options.Progress, func(examples *shard.Set) error {
		units, unitOf, err := in.group(ctx, examples, nil, frames.Names{})
		if err == nil {
			induction, err = in.describe(ctx, examples, units, unitOf)
		}
		if err == nil && output.Path != "" { // last, so that a failure never leaves an inventory
			options.Progress.report("writing", 0, 0)
			err = inventory.Create(ctx, output.Path, output.Replace,
				inventory.Contents{Examples: examples, Space: inventory.SpaceOf(recipe), Settings: in.plan.Settings, Units: units, UnitOf: unitOf})
		}
		return err
	})
	return induction, err
}

// CheckInduction finds out, before a background job, what Induce would refuse at once.
func (e *Engine) CheckInduction(input Corpus, s frames.Settings) error {
	_, err := e.newInducer(input, InduceOptions{Settings: s})
	return err
}

func (in *inducer) describe(ctx context.Context, examples *shard.Set, units []frames.Unit, unitOf []int) (*Induction, error) {
	induction := &Induction{Model: in.info.Model, Method: in.plan.Method, Frames: frames.Gather(units), Units: len(units)}
	if in.plan.Needs == frames.FrameVectors {
		induction.Model = in.info.Analyser
	}
	induction.Assignments = make([]Assignment, len(unitOf))
	err := examples.Each(ctx, func(i int, example shard.Example) error {
		induction.Assignments[i] = Assignment{example.Target().ID, units[unitOf[i]].Frame}
		if example.Label != "" {
			induction.Gold = append(induction.Gold, example.Label)
		}
		return nil
	})
	if len(induction.Gold) < len(unitOf) {
		induction.Gold = nil
	}
	return induction, err
}
