package main

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/models/bert"
)

// compareAnalyser holds the analyser's graph, with its own adapter and heads on the random base, to fp32 on the CPU.
func compareAnalyser(base *bert.Weights, device gpu.Device, precision bert.Precision, rng *rand.Rand) error {
	var batch []analyser.Input
	for _, s := range randomBatch(rng, 3, 40, 17, 256) {
		in := analyser.Input{IDs: s.IDs, First: s.Rows[:len(s.Rows)-1], Last: s.Rows[1:]}
		for range s.IDs {
			in.Types = append(in.Types, rng.Int32N(int32(analyser.Types)))
		}
		batch = append(batch, in)
	}
	forward := func(options bert.Options) ([]analyser.Scores, error) {
		network, err := analyser.NewNetwork(base, options)
		if err != nil {
			return nil, err
		}
		scores, err := network.Forward(batch)
		return scores, errors.Join(err, network.Close())
	}
	want, err := forward(bert.Options{Device: gpu.CPU, Precision: bert.FP32})
	if err != nil {
		return err
	}
	got, err := forward(bert.Options{Device: device, Precision: precision, Sample: []*bert.Sequence{batch[1].Sequence()}})
	if err != nil {
		return err
	}

	for m, name := range []string{"arcs", "labels", "tags", "frames", "senses"} {
		var a, b []float32
		for i := range batch {
			a, b = append(a, got[i].Matrices()[m].Data...), append(b, want[i].Matrices()[m].Data...)
		}
		ruledOut := func(score float32) bool { return score < -1000 } // such arcs would drown the rest
		if err := report("analyser, "+name, testkit.RelativeError(slices.DeleteFunc(a, ruledOut), slices.DeleteFunc(b, ruledOut)), precision); err != nil {
			return err
		}
	}
	return nil
}
