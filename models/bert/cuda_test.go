package bert

import (
	"reflect"
	"regexp"
	"testing"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestPackedLayoutIsTheDocumentedOne(t *testing.T) {
	got := map[string]onnx.Tensor{}
	cudaBackend{}.describe([]int32{1, 2, 4}, 4, got)
	want := map[string]onnx.Tensor{
		offsetsInput: onnx.NewTensor([]int32{0, 4, 5, 8, 9, 10, 11, 1, 2, 3, 6, 7}, 3, 4),
		boundsInput:  onnx.Vector[int32](0, 1, 3, 7),
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The CPU library checks every node against its schema, and only then looks for kernels.
func TestCUDAGraphPassesTheSchemaChecks(t *testing.T) {
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	onlyTheKernelIsMissing := regexp.MustCompile(`(?s)(Could not find an implementation|Failed to find kernel) for \S*PackedMultiHeadAttention`)
	for _, precision := range []Precision{FP16, FP32} {
		w := smallWeights()
		o := newOperators(w, gpu.CUDA, precision)
		if _, err := (builder{Weights: w, steps: o, exits: true}).load(gpu.CPU); err == nil || !onlyTheKernelIsMissing.MatchString(err.Error()) {
			t.Errorf("%s: %v", precision, err)
		}
		o.backend = misdeclared{cudaBackend{w.Heads}}
		if _, err := (builder{Weights: w, steps: o, exits: true}).load(gpu.CPU); err == nil || onlyTheKernelIsMissing.MatchString(err.Error()) {
			t.Errorf("%s: offsets of the wrong type got past the schema: %v", precision, err)
		}
	}
}

type misdeclared struct{ cudaBackend }

func (misdeclared) declare(m *onnx.Model) {
	m.Input(offsetsInput, onnx.Int64, "B", "S")
	m.Input(boundsInput, onnx.Int32, "bounds")
}

func TestCUDAGraphMatchesTheFormula(t *testing.T) {
	for precision, tolerance := range map[Precision]float64{FP32: 1e-5, FP16: 4e-3} {
		t.Run(string(precision), func(t *testing.T) {
			w := smallWeights()
			o := newOperators(w, gpu.CUDA, precision)
			o.backend = standIn{cudaBackend{w.Heads}, o.floats, int64(w.Width())}
			checkAgainstNaive(t, w, load(t, w, o), tolerance)
		})
	}
}

// standIn replaces the one operator that the CPU lacks with plain ones that read the same two inputs.
type standIn struct {
	cudaBackend
	floats floats
	width  int64
}

func (s standIn) attend(g *onnx.Graph, q, k, v onnx.Value) onnx.Value {
	ints := onnx.Vector[int64]
	offsets, bounds := onnx.Value(offsetsInput), onnx.Value(boundsInput)
	wide := func(x onnx.Value) onnx.Value { return g.Op("Cast", x, onnx.Int("to", int(onnx.Int64))) }

	tokens := g.Op("Gather", wide(bounds), ints(-1))                                                              // the last bound is T
	places := g.Op("Slice", g.Op("Reshape", wide(offsets), ints(-1, 1)), ints(0), tokens)                         // [T,1]
	lengths := g.Op("Sub", g.Op("Slice", bounds, ints(1), ints(1<<30)), g.Op("Slice", bounds, ints(0), ints(-1))) // [B]
	grid := g.Op("Concat", g.Op("Shape", offsets), ints(s.width), onnx.Int("axis", 0))                            // B, S, H
	flat := func(x onnx.Value) onnx.Value { return g.Op("Reshape", x, ints(-1, s.width)) }
	pad := func(x onnx.Value) onnx.Value {
		return g.Op("Reshape", g.Op("ScatterND", flat(g.Op("ConstantOfShape", grid)), places, s.floats.widen(g, x)), grid)
	}
	context := g.Op("com.microsoft.MultiHeadAttention", pad(q), pad(k), pad(v), onnx.Omitted, lengths, onnx.Int("num_heads", s.heads))
	return g.Op("Cast", g.Op("GatherND", flat(context), places), onnx.Int("to", int(s.floats)))
}
