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

// task is what the sequences of one batch have in common.
type task struct {
	layer     int
	embedding bool // pool each sequence into one vector
}

// job is the sequences of one request.
type job = batching.Job[task, *bert.Sequence]

// deviceLimits returns the sizes that measured best (docs/performance.md), less the capacity.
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

func (e *Engine) startQueue(device gpu.Device, options Options) (batching.Limits, error) {
	limits := deviceLimits(device, options)
	var rate float64
	for range 2 { // the first round pays for loading kernels and growing memory
		var err error
		if rate, err = e.tokensASecond(limits); err != nil {
			return limits, fmt.Errorf("warming up: %w", err)
		}
	}
	limits.Capacity = max(int(rate*cmp.Or(options.QueueTime, DefaultQueueTime).Seconds()), 1)
	e.queue = batching.New(batching.Config[task, *bert.Sequence]{
		Limits: limits, Length: func(s *bert.Sequence) int { return len(s.IDs) }, Run: e.runBatch, Observe: options.OnBatch,
	})
	return limits, nil
}

// tokensASecond times a full batch on every worker at once.
func (e *Engine) tokensASecond(limits batching.Limits) (float64, error) {
	length := min(32, e.model.MaxTokens)
	count := max(limits.Batch/length, 1)
	start := time.Now()
	var workers errgroup.Group
	for range limits.Workers {
		workers.Go(func() error { return e.runBlank(count, length) })
	}
	err := workers.Wait()
	return float64(limits.Workers*count*length) / time.Since(start).Seconds(), err
}

// runBlank runs sequences of token 0 through every layer.
func (e *Engine) runBlank(count, length int) error {
	batch := make([]*bert.Sequence, count)
	for i := range batch {
		batch[i] = bert.Whole(make([]int32, length))
	}
	return e.encoder.Run(bert.Pass{Layer: e.model.Layers, Mean: true}, batch)
}

func (e *Engine) runBatch(t task, batch []*bert.Sequence) error {
	pooling := e.model.Pooling
	err := e.encoder.Run(bert.Pass{Layer: t.layer, Mean: t.embedding && pooling.InGraph()}, batch)
	e.failing.Store(err != nil)
	if err == nil && t.embedding {
		for _, s := range batch { // here, so that a large request never holds the rows of all its tokens
			s.Vectors = append(s.Vectors[:0:0], pooling.Pool(s))
		}
	}
	return err
}

// Check reports whether the device still works. It costs nothing unless the last batch failed, and then
// tries a tiny one: after a CUDA fault, every run fails until the process ends.
func (e *Engine) Check(ctx context.Context) error {
	if !e.failing.Load() {
		return nil
	}
	probe := []*bert.Sequence{bert.Whole([]int32{0})}
	return e.queue.Do(ctx, job{Key: task{layer: 1}, Items: probe})
}

// Waiting returns how many tokens are in the queue.
func (e *Engine) Waiting() int { return e.queue.Waiting() }

func finite(v []float32) bool {
	const exponent = 0x7f800000 // all ones in a NaN or an infinity
	for _, x := range v {
		if math.Float32bits(x)&exponent == exponent {
			return false
		}
	}
	return true
}
