package evoke

import (
	"context"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Tune finds the layers, alpha and thresholds under which a method best finds the frames of labelled targets.
// It starts from the settings of options, and no target goes through a model twice for the same vector.
func (e *Engine) Tune(ctx context.Context, input Corpus, options InduceOptions) (best frames.Trial, err error) {
	in, err := e.newInducer(input, options)
	if err != nil {
		return best, err
	}
	recipe := in.recipe(false)
	if in.plan.Needs == frames.WordAndMask { // from every layer, below
		recipe = shard.Recipe{}
	}
	err = e.withExamples(ctx, input.withLabels(true), recipe, "", options.Progress, func(examples *shard.Set) error {
		verbs, gold, err := labelled(ctx, examples)
		if err != nil {
			return err
		}
		if len(verbs) == 0 {
			return fault.Invalid("targets", "are missing, and tuning needs some")
		}
		sample, err := in.plan.Sample(verbs, in.maxPoints)
		if err != nil {
			return err
		}
		evidence, err := in.reusableEvidence(ctx, selection{examples, sample})
		if err != nil {
			return err
		}
		trials := int64(0)
		best, err = in.plan.Tune(cluster.Select(verbs, sample), cluster.Select(gold, sample), in.encoderFacts(), func(s frames.Settings) (frames.Evidence, error) {
			trials++
			in.progress.report("trying settings", trials, 0)
			return evidence(s), context.Cause(ctx)
		})
		return err
	})
	return best, err
}

func (in *inducer) reusableEvidence(ctx context.Context, examples selection) (func(frames.Settings) frames.Evidence, error) {
	if in.plan.Needs == frames.WordAndMask {
		return in.layeredEvidence(ctx, examples)
	}
	e, err := in.evidence(ctx, examples)
	read, known := e.Hidden, map[int][]float32{}
	e.Hidden = func(indices []int) ([][]float32, error) {
		unknown := slices.DeleteFunc(slices.Clone(indices), func(i int) bool { return known[i] != nil })
		vectors, err := read(unknown)
		for j := range vectors {
			known[unknown[j]] = vectors[j]
		}
		all := make([][]float32, len(indices))
		for j, i := range indices {
			all[j] = known[i]
		}
		return all, err
	}
	return func(frames.Settings) frames.Evidence { return e }, err
}

// layeredEvidence reads WORD and MASK from all layers in one pass each.
func (in *inducer) layeredEvidence(ctx context.Context, examples selection) (func(frames.Settings) frames.Evidence, error) {
	var verbs []string
	var targets []Target
	if err := examples.each(ctx, func(_ int, e shard.Example) { verbs, targets = append(verbs, e.Lemma), append(targets, e.Target()) }); err != nil {
		return nil, err
	}
	encoder, err := in.everyLayer.get(ctx)
	if err != nil {
		return nil, err
	}
	type layers struct{ word, mask shard.Vector }
	all, err := inChunks(in, "embedding all layers", targets, func(chunk []Target) (packed []layers, err error) {
		word, mask, err := in.wordAndMask(ctx, chunk, Mix, encoding{encoder: encoder, layer: in.model.Layers}, sequel)
		for i := range mask {
			packed = append(packed, layers{shard.Pack(word[i]), shard.Pack(mask[i])})
		}
		return packed, err
	})
	return func(s frames.Settings) frames.Evidence {
		e := frames.Evidence{Verbs: verbs}
		for _, l := range all {
			size := len(l.word) / in.model.Layers
			e.Word, e.Mask = append(e.Word, l.word[(s.WordLayer-1)*size:][:size].Floats()), append(e.Mask, l.mask[(s.MaskLayer-1)*size:][:size].Floats())
		}
		return e
	}, err
}
