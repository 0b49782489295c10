package evoke

import (
	"iter"

	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Long input goes through the models in blocks, a few at a time, so that memory stays level. Blocks depend on the
// input alone, so every run gives the same bits.

// inBlocks cuts a sequence. ends is shown each value with the block so far, and says whether a block ends before it, and
// whether one ends after it. An error comes last, with the values that are in no block yet. No other block is empty.
func inBlocks[T any](values iter.Seq2[T, error], ends func(block []T, value T) (before, after bool)) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		var block []T
		flush := func() (more bool) {
			full := block
			block = nil
			return len(full) == 0 || yield(full, nil)
		}
		for value, err := range values {
			if err != nil {
				yield(block, err)
				return
			}
			before, after := ends(block, value)
			if before && !flush() {
				return
			}
			if block = append(block, value); after && !flush() {
				return
			}
		}
		flush()
	}
}

// blocksAtOnce keeps the workers busy while one block is read and another is written.
func (e *Engine) blocksAtOnce() int { return max(e.limits.Workers, parallel.Cores()) + 2 }

// sequel is a later step of a long job, which is never refused.
var sequel = job{Bulk: true, Sequel: true}

// sequelOf returns the job for the next step of the same work.
func sequelOf(work job) job { return job{Bulk: work.Bulk, Sequel: true} }
