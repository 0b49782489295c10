package evoke

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/parallel"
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
	draft, err := shard.OpenDraft(output)
	if err != nil {
		return err
	}
	if err = e.embed(ctx, input, recipe, shard.Whole, draft, progress); err == nil {
		err = use(draft.Set())
	}
	if err == nil || errors.Is(context.Cause(ctx), ErrAbandoned) || errors.As(err, new(inventory.NothingNewError)) {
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

// embedded is the outcome of one block.
type embedded struct {
	number   int
	input    string
	examples []shard.Example
	through  int64 // the bytes of the corpus up to the block's end
}

// embed fills a draft with the blocks of a share that it lacks, as bulk work, and finishes it.
func (e *Engine) embed(ctx context.Context, input Corpus, recipe shard.Recipe, share shard.Share, draft *shard.Draft, progress Progress) error {
	if err := e.queue.AdmitBulk(); err != nil && !draft.IsKept() { // a background job waits for room
		return err
	}
	header, whole, read := shard.Header{Recipe: recipe, Share: share}, sha256.New(), int64(0)
	steps := func(yield func(parallel.Step[embedded], error) bool) {
		for b, err := range corpusBlocks(input.Entries) {
			read += int64(b.size)
			fmt.Fprintln(whole, b.digest)
			result := embedded{number: header.Blocks, input: fmt.Sprintln(b.digest, b.files(), recipe.Analyser, recipe.Encoder, recipe.WordLayer, recipe.MaskLayer), through: read}
			header.Blocks++
			done := !share.Has(result.number)
			if err = cmp.Or(err, context.Cause(ctx)); err == nil && !done {
				done, err = draft.Has(result.number, result.input)
			}
			if err == nil && done {
				continue
			}
			if !yield(func(ctx context.Context) (_ embedded, err error) {
				result.examples, err = e.examples(ctx, b, recipe, sequel)
				return result, b.locate(err)
			}, err) {
				return
			}
		}
	}

	reported, count := int64(0), 0
	for result, err := range parallel.Ordered(ctx, steps, e.blocksAtOnce()) {
		if err == nil {
			err = draft.Put(result.number, result.input, result.examples)
		}
		if count += len(result.examples); err == nil && input.checkCount != nil {
			err = input.checkCount(count)
		}
		if err != nil {
			return err
		}
		reported = result.through
		progress.report("embedding", reported, input.Bytes)
	}
	if reported < read {
		progress.report("embedding", read, input.Bytes)
	}
	header.Corpus = fmt.Sprintf("%x", whole.Sum(nil))
	return draft.Finish(header)
}
