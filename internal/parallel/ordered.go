package parallel

import (
	"context"
	"iter"
	"sync"
)

// Step is work that gives one result.
type Step[T any] func(context.Context) (T, error)

// Ordered runs up to so many steps at once, and yields their results in order. An error, of a step or of
// the sequence, comes after all the results before it, and is the last. No step outlives the loop.
func Ordered[T any](ctx context.Context, steps iter.Seq2[Step[T], error], atOnce int) iter.Seq2[T, error] {
	type outcome struct {
		done   sync.WaitGroup
		result T
		err    error
	}
	return func(yield func(T, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var underWay []*outcome
		defer func() {
			cancel()
			for _, o := range underWay {
				o.done.Wait()
			}
		}()
		yieldUntil := func(left int) (more bool) {
			for ; len(underWay) > left; underWay[0], underWay = nil, underWay[1:] {
				o := underWay[0]
				if o.done.Wait(); !yield(o.result, o.err) || o.err != nil {
					return false
				}
			}
			return true
		}

		for step, err := range steps {
			o := &outcome{err: err}
			if underWay = append(underWay, o); err != nil {
				break
			}
			o.done.Go(func() { o.result, o.err = step(ctx) })
			if !yieldUntil(atOnce - 1) {
				return
			}
		}
		yieldUntil(0)
	}
}
