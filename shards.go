package evoke

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models"
)

// WriteShard embeds one share of a corpus, for the method of options.
func (e *Engine) WriteShard(ctx context.Context, input Corpus, share shard.Share, options InduceOptions, output Output) (err error) {
	in, err := e.newInducer(input, options)
	if err := cmp.Or(err, shard.Format.CheckFree(output.Path, output.Replace)); err != nil {
		return err
	}
	draft, err := shard.OpenDraft(output.Path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, draft.Close()) }()
	if err := e.embed(ctx, input, in.recipe(true), share, draft, options.Progress); err != nil {
		return err
	}
	return draft.Publish(output.Path, output.Replace)
}

// withExamples lends use the examples of a corpus, which it embeds unless they are shards.
// After a failure that a second run could get past, the draft of output is kept for it.
func (e *Engine) withExamples(ctx context.Context, input Corpus, recipe shard.Recipe, output string, progress Progress, use func(*shard.Set) error) error {
	if input.Shards != nil {
		if err := checkShards(input.Shards.Recipe, recipe); err != nil {
			return err
		}
		return use(input.Shards)
	}
	if output == "" { // a job that writes a file waits for room
		if err := e.queue.AdmitBulk(); err != nil {
			return err
		}
	}
	draft, err := shard.OpenDraft(output)
	if err != nil {
		return err
	}
	if err = e.embed(ctx, input, recipe, shard.Whole, draft, progress); err == nil {
		err = use(draft.Set())
	}
	refusedForGood := errors.As(err, new(inventory.NothingNewError)) || input.Uploaded && errors.As(err, new(*fault.Error))
	if err == nil || refusedForGood || errors.Is(context.Cause(ctx), ErrAbandoned) {
		return errors.Join(err, draft.Discard())
	}
	return errors.Join(err, draft.Close())
}

func checkShards(made, wanted shard.Recipe) error {
	const again = "embed the corpus again, or give the --model and --method that made them"
	switch {
	case wanted.Analyser != "" && made.Analyser != wanted.Analyser:
		return fmt.Errorf("the shards do not match: they lack the vectors of %s; %s", wanted.Analyser, again)
	case wanted.Encoder != "" && !models.SameModel(made.Encoder, wanted.Encoder):
		return fmt.Errorf("the shards do not match: they lack the vectors of %s; %s", wanted.Encoder, again)
	case wanted.Encoder != "" && (made.WordLayer != wanted.WordLayer || made.MaskLayer != cmp.Or(wanted.MaskLayer, made.MaskLayer)):
		return fmt.Errorf("the shards do not match: they have WORD from layer %d and MASK from layer %d", made.WordLayer, made.MaskLayer)
	}
	return nil
}
