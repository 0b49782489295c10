package evoke

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// embedded is the outcome of one block.
type embedded struct {
	number   int
	input    string
	examples []shard.Example
	through  int64 // the bytes of the corpus up to the block's end
}

// embed fills a draft with the blocks of a share that it lacks, as bulk work, and finishes it.
func (e *Engine) embed(ctx context.Context, input Corpus, recipe shard.Recipe, share shard.Share, draft *shard.Draft, progress Progress) error {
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
