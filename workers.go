package evoke

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// ErrBroken says that the device has failed for good, or that a batch is stuck. Only a new process helps.
var ErrBroken = errors.New("the engine is broken")

// onlinePause is how long after the last online request bulk work leaves room for the next.
const onlinePause = 10 * time.Second

// deviceLimits returns the sizes that suit a device (docs/performance.md), less the capacity.
func deviceLimits(device gpu.Device, options Options) batching.Limits {
	if device == gpu.CUDA {
		// One worker packs a batch while the other's runs. Padding costs only scratch memory.
		batch := cmp.Or(options.BatchTokens, 16384)
		return batching.Limits{Workers: cmp.Or(options.Workers, 2), Batch: batch, Padded: 4 * batch}
	}
	// A batch this small stays in a core's cache.
	batch := cmp.Or(options.BatchTokens, 256)
	return batching.Limits{Workers: cmp.Or(options.Workers, parallel.Cores()), Batch: batch, Padded: batch * 3 / 2}
}

func (e *Engine) startWorkers(ctx context.Context, options Options) error {
	config := batching.Config[task, item]{Limits: e.limits, Length: item.Tokens, Run: task.run}
	config.Capacity = math.MaxInt32
	if !options.Lazy {
		if err := e.prepareToServe(ctx, &config, options); err != nil {
			return err
		}
	}
	config.Observe = options.OnBatch
	e.queue, e.limits = batching.New(config), config.Limits
	return nil
}

// prepareToServe tries the models, and adds to config what a server's queue needs.
func (e *Engine) prepareToServe(ctx context.Context, config *batching.Config[task, item], options Options) error {
	if err := e.preload(ctx); err != nil {
		return err
	}
	config.Run, config.Patience = e.runBatch, cmp.Or(options.BatchTimeout, DefaultBatchTimeout)
	config.Stuck = func() { e.breakDown(fmt.Errorf("%w: a batch has run for more than %s", ErrBroken, config.Patience)) }
	rate, err := e.warmUp(ctx, config.Limits)
	if err != nil {
		return err
	}
	e.queue = batching.New(*config) // one that nobody observes
	if err := cmp.Or(e.checkAnswers(ctx), e.stopWorkers()); err != nil {
		return err
	}
	config.Capacity, config.Spare = max(int(rate*cmp.Or(options.QueueTime, DefaultQueueTime).Seconds()), 1), onlinePause
	return nil
}

// stopWorkers waits for the batches under way, unless the engine is broken or breaks meanwhile.
func (e *Engine) stopWorkers() error {
	if e.queue == nil {
		return nil
	}
	stopped := make(chan struct{})
	go func() {
		e.queue.Close()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-e.health.Done():
	}
	return context.Cause(e.health)
}

// runBatch tells a bad batch from a bad device by trying one that worked at the start.
// After a CUDA fault every run fails until the process ends, and after memory has run out the large ones may.
func (e *Engine) runBatch(t task, batch []item) error {
	err := t.run(batch)
	if err != nil {
		if _, again := e.runBlanks(e.health, 1, largestBatch(e.limits, e.model.MaxTokens)); again != nil {
			e.breakDown(fmt.Errorf("%w: %w", ErrBroken, again))
		}
	}
	return err
}

// Health returns a context that ends, with ErrBroken in its cause, if the engine breaks. A Lazy one is not watched.
func (e *Engine) Health() context.Context { return e.health }

// Waiting returns how many tokens are in the queue.
func (e *Engine) Waiting() int { return e.queue.Waiting() }

// Saturated reports that the queue is refusing online work, which is cheaper to learn before tokenising.
func (e *Engine) Saturated() bool { return e.queue.Saturated() }
