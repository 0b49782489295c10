package bert

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/gpu/avx512"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

var small = Shape{Vocabulary: 50, Positions: 20, Width: 64, Heads: 2, Layers: 3}

// smallWeights scales the matrices up, so that at this width each part of a layer matters to the result.
func smallWeights() *Weights {
	w := RandomWeights(small, rand.New(rand.NewPCG(1, 1)))
	for _, l := range w.Layers {
		for _, linear := range []Linear{l.Query, l.Key, l.Value, l.Project, l.Up, l.Down} {
			for i := range linear.Weight.Data {
				linear.Weight.Data[i] *= 3
			}
		}
	}
	return w
}

func load(t *testing.T, w *Weights, s steps) *Encoder {
	t.Helper()
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	e, err := builder{Weights: w, steps: s, exits: true}.load(gpu.CPU)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, e.Close()) })
	return e
}

// eachInt8 runs a test for each way of multiplying in int8.
func eachInt8(t *testing.T, w *Weights, test func(*testing.T, *Encoder)) {
	t.Helper()
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	ranges, err := measureRanges(w, []*Sequence{RandomSequence(small.Positions, small.Vocabulary, rand.New(rand.NewPCG(2, 2)))})
	testkit.Must(t, err)
	for name, unsigned := range map[string]bool{"operators": int8ProductsSaturate(), "operators as without VNNI": true} {
		o := newOperators(w, gpu.CPU, Int8).with(quantised{&smoother{ranges}, unsigned})
		t.Run(name, func(t *testing.T) { test(t, load(t, w, o)) })
	}
	t.Run("fused", func(t *testing.T) {
		if !avx512.Available() {
			t.Skip("this processor lacks AVX-512 VNNI")
		}
		test(t, load(t, w, newFused(w, ranges)))
	})
}

func fp32(t *testing.T, w *Weights) *Encoder {
	t.Helper()
	return load(t, w, newOperators(w, gpu.CPU, FP32))
}

func drawBatch(t *rapid.T) (Pass, []*Sequence) {
	sequence := rapid.Custom(func(t *rapid.T) *Sequence {
		ids := rapid.SliceOfN(rapid.Int32Range(0, int32(small.Vocabulary-1)), 1, small.Positions).Draw(t, "ids")
		return &Sequence{IDs: ids, Rows: rapid.SliceOfN(rapid.Int32Range(0, int32(len(ids)-1)), 1, 5).Draw(t, "rows")}
	})
	pass := Pass{Layer: rapid.IntRange(1, small.Layers).Draw(t, "layer"), Mean: rapid.Bool().Draw(t, "mean")}
	return pass, rapid.SliceOfN(sequence, 1, 5).Draw(t, "batch")
}

func checkAgainstNaive(t *testing.T, w *Weights, e *Encoder, tolerance float64) {
	t.Helper()
	rapid.Check(t, func(t *rapid.T) {
		pass, batch := drawBatch(t)
		testkit.Must(t, e.Run(pass, batch))
		for _, s := range batch {
			var want [][]float32
			states := naive(w, s.IDs, pass.Layer)
			for _, row := range s.Rows {
				want = append(want, states[row])
			}
			if pass.Mean {
				want = [][]float32{cluster.Mean(want)}
			}
			if err := testkit.RelativeError(slices.Concat(s.Vectors...), slices.Concat(want...)); err > tolerance {
				t.Fatalf("relative error %g is above %g", err, tolerance)
			}
		}
	})
}

func TestCPUGraphMatchesTheFormula(t *testing.T) {
	for name, activation := range map[string]Activation{"GELU": GELU, "tanh": TanhGELU, "ReLU": ReLU} {
		t.Run(name, func(t *testing.T) {
			w := smallWeights()
			w.Activation = activation
			checkAgainstNaive(t, w, fp32(t, w), 1e-5)
			eachInt8(t, w, func(t *testing.T, e *Encoder) { checkAgainstNaive(t, w, e, 0.04) })
		})
	}
}

func TestInt8DoesNotHideNaN(t *testing.T) {
	w := smallWeights()
	w.Layers[0].Query.Bias[0] = float32(math.NaN())
	eachInt8(t, w, func(t *testing.T, e *Encoder) {
		s := Whole([]int32{1, 2, 3})
		testkit.Must(t, e.Run(Pass{Layer: 1}, []*Sequence{s}))
		if Finite(s.Vectors[0]) {
			t.Error("the result looks sound")
		}
	})
}

func TestInt8IgnoresBatchMates(t *testing.T) { eachInt8(t, smallWeights(), checkBatchMates) }

func checkBatchMates(t *testing.T, e *Encoder) {
	rapid.Check(t, func(t *rapid.T) {
		pass, batch := drawBatch(t)
		alone := &Sequence{IDs: batch[0].IDs, Rows: batch[0].Rows}
		testkit.Must(t, e.Run(pass, batch))
		testkit.Must(t, e.Run(pass, []*Sequence{alone}))
		if err := testkit.RelativeError(slices.Concat(batch[0].Vectors...), slices.Concat(alone.Vectors...)); err > 1e-6 {
			t.Fatalf("the result moved by %g", err)
		}
	})
}

func TestRunRefusesWhatCUDAWouldReadAsZeros(t *testing.T) {
	e := fp32(t, smallWeights())
	for want, s := range map[string]*Sequence{
		"vocabulary":  Whole([]int32{int32(small.Vocabulary)}),
		"token -1":    Whole([]int32{-1}),
		"21 tokens":   Whole(make([]int32, small.Positions+1)),
		"row 1":       {IDs: []int32{0}, Rows: []int32{1}},
		"asks for no": {IDs: []int32{0}},
	} {
		testkit.MustFail(t, e.Run(Pass{Layer: 1}, []*Sequence{s}), want)
	}
	testkit.MustFail(t, e.Run(Pass{Layer: small.Layers + 1}, []*Sequence{Whole([]int32{0})}), "no layer 4")
}

func TestPrecisionSuitsTheDevice(t *testing.T) {
	for device, want := range map[gpu.Device]Precision{gpu.CPU: Int8, gpu.CUDA: FP16} {
		if got, err := Auto.Resolve(device); got != want || err != nil {
			t.Errorf("%s: got %s, %v", device, got, err)
		}
	}
	_, err := Int8.Resolve(gpu.CUDA)
	testkit.MustFail(t, err, "not available on cuda")
	_, err = FP16.Resolve(gpu.CPU)
	testkit.MustFail(t, err, "not available on cpu")
}
