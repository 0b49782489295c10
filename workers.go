package evoke

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/models/bert"
)

// deviceLimits returns the sizes that suit a device (docs/performance.md), less the capacity.
func deviceLimits(device gpu.Device, options Options) batching.Limits {
	if device == gpu.CUDA {
		// One worker packs a batch while the other's runs. Padding costs only scratch memory.
		batch := cmp.Or(options.BatchTokens, 16384)
		return batching.Limits{Workers: cmp.Or(options.Workers, 2), Batch: batch, Padded: 4 * batch}
	}
	// A batch this small stays in a core's cache. GOMAXPROCS follows the container's CPU quota.
	batch := cmp.Or(options.BatchTokens, 256)
	return batching.Limits{Workers: cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), Batch: batch, Padded: batch * 3 / 2}
}

func (e *Engine) startQueue(ctx context.Context, device gpu.Device, options Options) (batching.Limits, error) {
	limits := deviceLimits(device, options)
	limits.Capacity = math.MaxInt32
	if !options.Lazy {
		encoder, err := e.encoder.get(ctx)
		if err != nil {
			return limits, err
		}
		var rate float64
		for range 2 { // the first round pays for loading kernels and growing memory
			if rate, err = e.tokensASecond(encoder, limits); err != nil {
				return limits, fmt.Errorf("warming up: %w", err)
			}
		}
		limits.Capacity = max(int(rate*cmp.Or(options.QueueTime, DefaultQueueTime).Seconds()), 1)
	}
	e.queue = batching.New(batching.Config[task, item]{Limits: limits, Length: item.Tokens, Run: e.runBatch, Observe: options.OnBatch})
	return limits, nil
}

// tokensASecond times a full batch of token 0, through every layer, on every worker at once.
func (e *Engine) tokensASecond(encoder *bert.Encoder, limits batching.Limits) (float64, error) {
	length := min(32, e.model.MaxTokens)
	count := max(limits.Batch/length, 1)
	start := time.Now()
	var workers errgroup.Group
	for range limits.Workers {
		batch := make([]*bert.Sequence, count)
		for i := range batch {
			batch[i] = bert.Whole(make([]int32, length))
		}
		workers.Go(func() error { return encoder.Run(bert.Pass{Layer: e.model.Layers, Mean: true}, batch) })
	}
	err := workers.Wait()
	return float64(limits.Workers*count*length) / time.Since(start).Seconds(), err
}

func (e *Engine) runBatch(t task, batch []item) error {
	err := t.run(batch)
	e.failing.Store(err != nil)
	return err
}

// Check reports whether the device still works. It costs nothing unless the last batch failed, and then
// tries a tiny one: after a CUDA fault, every run fails until the process ends.
func (e *Engine) Check(ctx context.Context) error {
	if !e.failing.Load() {
		return nil
	}
	return e.encode(ctx, job{}, encoding{layer: 1}, []*bert.Sequence{bert.Whole([]int32{0})})
}

// Waiting returns how many tokens are in the queue.
func (e *Engine) Waiting() int { return e.queue.Waiting() }
