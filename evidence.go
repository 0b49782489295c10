package evoke

import (
	"context"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// evidence reads what the method needs of some examples, and runs the models for what they lack.
func (in *inducer) evidence(ctx context.Context, examples selection) (e frames.Evidence, err error) {
	var targets []Target
	err = examples.each(ctx, func(_ int, example shard.Example) {
		e.Verbs, targets = append(e.Verbs, example.Lemma), append(targets, Target{Text: example.Text, Start: example.Start, End: example.End})
		switch in.plan.Needs {
		case frames.FrameVectors:
			e.Frame = append(e.Frame, example.Frame.Floats())
		case frames.WordAndMask:
			e.Word, e.Mask = append(e.Word, example.Word.Floats()), append(e.Mask, example.Mask.Floats())
		case frames.AnyVectors:
			e.Own = append(e.Own, example.Word.Floats())
		}
	})
	if err != nil {
		return e, err
	}

	e.Hidden = func(indices []int) ([][]float32, error) {
		return inChunks(in, "reading contexts", cluster.Select(targets, indices), func(chunk []Target) ([][]float32, error) {
			return in.hiddenVectors(ctx, chunk, sequel)
		})
	}
	switch {
	case in.plan.Needs == frames.Lemmatised:
		e.Own, e.Substitutes, err = in.lemmatised(ctx, targets)
	case in.plan.Needs == frames.Static:
		e.Own, err = in.staticVectors(ctx, targets)
	case in.TargetVectors != nil:
		if e.Own = in.TargetVectors; len(e.Own) != len(targets) {
			err = fault.Invalid("vectors", "are %d, and the targets are %d", len(e.Own), len(targets))
		}
	}
	return e, err
}

// inChunks bounds the memory of a step that holds the tokens of all its targets.
func inChunks[T any](in *inducer, step string, targets []Target, run func(chunk []Target) ([]T, error)) (all []T, err error) {
	const chunkTargets = 2048
	for chunk := range slices.Chunk(targets, chunkTargets) {
		results, err := run(chunk)
		if err != nil {
			return nil, fault.In("", 0, err) // an index into a sample would mislead
		}
		all = append(all, results...)
		in.progress.report(step, int64(len(all)), int64(len(targets)))
	}
	return all, nil
}
