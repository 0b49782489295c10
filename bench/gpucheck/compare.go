package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/bert"
)

// tolerance is the largest ‖got − want‖ / ‖want‖ allowed for any vector.
var tolerance = map[bert.Precision]float64{bert.FP32: 1e-4, bert.FP16: 1e-2, bert.Int8: 0.2}

// compare holds subject to fp32 on the CPU, which takes each sequence alone.
func compare(weights *bert.Weights, subject *bert.Encoder, precision bert.Precision, rng *rand.Rand) (err error) {
	reference, err := bert.NewEncoder(weights, bert.Options{Device: gpu.CPU, Precision: bert.FP32})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, reference.Close()) }()

	mixed := []int{1, 2, 512, 31, 129, 7, 64, 300}
	fmt.Printf("\n%-28s %s\n", "against CPU fp32", "largest relative error")
	for _, c := range []struct {
		name    string
		pass    bert.Pass
		lengths []int
	}{
		{"one sentence", bert.Pass{Layer: 12}, []int{27}},
		{"equal lengths", bert.Pass{Layer: 12}, slices.Repeat([]int{32}, 16)},
		{"mixed lengths", bert.Pass{Layer: 12}, mixed},
		{"mixed lengths, mean", bert.Pass{Layer: 12, Mean: true}, mixed},
		{"mixed lengths, layer 11", bert.Pass{Layer: 11}, mixed},
		{"mixed lengths, layer 1", bert.Pass{Layer: 1}, mixed},
	} {
		worst, err := largestError(reference, subject, c.pass, randomBatch(rng, c.lengths...))
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		if err := report(c.name, worst, precision); err != nil {
			return err
		}
	}
	return nil
}

func report(name string, worst float64, precision bert.Precision) error {
	fmt.Printf("%-28s %.1e\n", name, worst)
	if worst > tolerance[precision] {
		return fmt.Errorf("%s: the error is above %g", name, tolerance[precision])
	}
	return nil
}

// largestError runs batch on subject several times at once, as workers do, and checks every copy.
func largestError(reference, subject *bert.Encoder, pass bert.Pass, batch []*bert.Sequence) (float64, error) {
	var runs errgroup.Group
	for _, s := range batch {
		runs.Go(func() error { return reference.Run(pass, []*bert.Sequence{s}) })
	}
	copies := make([][]*bert.Sequence, 3)
	for i := range copies {
		copies[i] = clone(batch)
		runs.Go(func() error { return subject.Run(pass, copies[i]) })
	}
	if err := runs.Wait(); err != nil {
		return 0, err
	}

	var worst float64
	for _, got := range copies {
		for i, want := range batch {
			for row := range want.Vectors {
				worst = max(worst, testkit.RelativeError(got[i].Vectors[row], want.Vectors[row]))
			}
		}
	}
	return worst, nil
}

// clone returns the same inputs with room for other results.
func clone(batch []*bert.Sequence) []*bert.Sequence {
	copied := make([]*bert.Sequence, len(batch))
	for i, s := range batch {
		copied[i] = &bert.Sequence{IDs: s.IDs, Rows: s.Rows}
	}
	return copied
}
