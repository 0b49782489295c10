package gpu_test

import (
	"os"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestLoad(t *testing.T) {
	testkit.MustFail(t, gpu.Load(t.TempDir()), "make build")
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	if os.Getenv("ORT_DISABLE_TELEMETRY") != "1" {
		t.Error("telemetry is not off")
	}
}

func TestSessionRunsOneBranchAndLeavesNoFiles(t *testing.T) {
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	table := make([]float32, 5000) // large enough for the weights file
	for i := range table {
		table[i] = float32(i)
	}
	session, err := gpu.NewSession(gpu.CPU, func(m *onnx.Model) {
		at, negate, stored := m.Input("at", onnx.Int32, "n"), m.Input("negate", onnx.Bool, "one"), m.Const(onnx.Vector(table...))
		m.Output(m.If(negate,
			func(g *onnx.Graph) onnx.Value { return g.Op("Neg", g.Op("Gather", stored, at)) },
			func(g *onnx.Graph) onnx.Value { return g.Op("Gather", stored, at) }))
	})
	testkit.Must(t, err)
	defer func() { testkit.Must(t, session.Close()) }()
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}

	for negate, want := range map[bool][]float32{false: {3, 4999}, true: {-3, -4999}} {
		got := make([]float32, 2)
		testkit.Must(t, session.Run(map[string]onnx.Tensor{"at": onnx.Vector[int32](3, 4999), "negate": onnx.Vector(negate)}, onnx.Vector(got...)))
		if !slices.Equal(got, want) {
			t.Errorf("negate %v: got %v, want %v", negate, got, want)
		}
	}
	testkit.MustFail(t, session.Run(nil, onnx.Vector[float32](0)), `"at" is missing`)
}

func TestCUDAWithoutAGPUSaysWhy(t *testing.T) {
	t.Setenv("CUDA_VISIBLE_DEVICES", "") // so that this holds on a GPU node too
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	_, err := gpu.CUDA.Resolve()
	testkit.MustFail(t, err, "CUDA is not usable")
	_, err = gpu.Device("tpu").Resolve()
	testkit.MustFail(t, err, `"tpu"`)
}

func TestGraphsCallGo(t *testing.T) {
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	session, err := gpu.NewSession(gpu.CPU, func(m *onnx.Model) {
		m.Output(m.Op("Neg", m.Call(func(out []float32, in []onnx.Tensor) {
			for i, at := range onnx.Values[int32](in[0]) {
				out[2*i], out[2*i+1] = float32(at), onnx.Values[float32](in[1])[at]
			}
		}, 2, m.Input("at", onnx.Int32, "n"), m.Const(onnx.Vector[float32](10, 20)))))
	})
	testkit.Must(t, err)
	defer func() { testkit.Must(t, session.Close()) }()

	got := make([]float32, 4)
	run := func(at ...int32) error {
		return session.Run(map[string]onnx.Tensor{"at": onnx.Vector(at...)}, onnx.NewTensor(got, 2, 2))
	}
	testkit.MustFail(t, run(0, 2), "index out of range") // a panic is an error, and the session lives on
	testkit.Must(t, run(1, 0))
	if want := []float32{-1, -20, 0, -10}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
