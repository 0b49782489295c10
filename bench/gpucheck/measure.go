package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke/bench/load"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/models/bert"
)

// A workload is workers that each run batches of so many texts, back to back.
type workload struct{ workers, texts, length int }

func measure(subject *bert.Encoder, device gpu.Device, python string, rng *rand.Rand) (err error) {
	loads := []workload{{1, 1, 16}, {1, 1, 128}, {1, 1, 512}, {2, 4, 50}}
	if device == gpu.CUDA {
		loads = append(loads[:3], workload{1, 320, 50}, workload{2, 320, 50}, workload{2, 32, 512})
	}
	var peer []float64
	if python != "" {
		if peer, err = timePyTorch(python, device, loads); err != nil {
			return err
		}
	}
	fmt.Printf("\n12 layers, mean pooling, from token ids to vectors in host memory\n%7s %6s %7s %9s %9s %12s\n",
		"workers", "texts", "tokens", "p50 ms", "p99 ms", "tokens/s")
	for i, l := range loads {
		batch := randomBatch(rng, slices.Repeat([]int{l.length}, l.texts)...)
		if _, err := repeat(subject, batch, l.workers, time.Second/4); err != nil { // warm-up
			return err
		}
		start := time.Now()
		times, err := repeat(subject, batch, l.workers, time.Second)
		if err != nil {
			return err
		}
		rate := float64(len(times)*l.texts*l.length) / time.Since(start).Seconds()
		milliseconds := func(share float64) float64 { return load.Quantile(times, share).Seconds() * 1e3 }
		fmt.Printf("%7d %6d %7d %9.2f %9.2f %12.0f", l.workers, l.texts, l.length, milliseconds(0.5), milliseconds(0.99), rate)
		if peer != nil {
			fmt.Printf("   %.2f times PyTorch's %.0f", rate/peer[i], peer[i])
		}
		fmt.Println()
	}
	return nil
}

// repeat has each worker run batch until the period is over, and returns the time of every run.
func repeat(subject *bert.Encoder, batch []*bert.Sequence, workers int, period time.Duration) ([]time.Duration, error) {
	end := time.Now().Add(period)
	times := make([][]time.Duration, workers)
	var runs errgroup.Group
	for w := range workers {
		runs.Go(func() error {
			own := clone(batch)
			for start := time.Now(); start.Before(end); start = time.Now() {
				if err := subject.Run(bert.Pass{Layer: bert.BaseShape.Layers, Mean: true}, own); err != nil {
					return err
				}
				times[w] = append(times[w], time.Since(start))
			}
			return nil
		})
	}
	err := runs.Wait()
	return slices.Concat(times...), err
}
