package gpu

import (
	"errors"
	"fmt"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// Session is a graph and its weights, loaded on a device. Run may be called from many goroutines:
// each call takes one CPU thread, or one CUDA stream, and all share the weights.
type Session struct {
	session *ort.DynamicAdvancedSession
	file    onnx.File
}

// NewSession lets build write a model, and loads it. On CUDA it fails if any node would run on the CPU.
func NewSession(device Device, build func(*onnx.Model)) (*Session, error) {
	return newSession(device, build, false)
}

// NewSessionForOneRun is NewSession on the CPU, without the second copy of each matrix that makes later runs faster.
func NewSessionForOneRun(build func(*onnx.Model)) (*Session, error) {
	return newSession(CPU, build, true)
}

func newSession(device Device, build func(*onnx.Model), oneRun bool) (_ *Session, err error) {
	// The runtime copies or maps the weights, so the files need not outlive this call.
	dir, err := newScratch()
	if err != nil {
		return nil, fmt.Errorf("writing the graph (TMPDIR sets where): %w", err)
	}
	defer func() { err = errors.Join(err, dir.remove()) }()
	file, err := onnx.Write(dir.Name(), build)
	if err != nil {
		return nil, fmt.Errorf("writing the graph (TMPDIR sets where): %w", err)
	}

	options, err := sessionOptions(device)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, options.Destroy()) }()
	if oneRun {
		if err := options.AddSessionConfigEntry("session.disable_prepacking", "1"); err != nil {
			return nil, err
		}
	}
	if len(file.Functions) > 0 {
		if err := allowCalls(options); err != nil {
			return nil, fmt.Errorf("adding evoke's operator to ONNX Runtime: %w", err)
		}
	}
	session, err := ort.NewDynamicAdvancedSession(file.Path, file.Inputs, file.Outputs, options)
	if err != nil {
		return nil, fmt.Errorf("loading the graph on %s: %w", device, err)
	}
	for number, f := range file.Functions {
		functions.Store(number, f)
	}
	return &Session{session: session, file: file}, nil
}

func sessionOptions(device Device) (*ort.SessionOptions, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		// Callers bring the parallelism. The default pool would follow the host's cores, not the quota.
		options.SetIntraOpNumThreads(1),
		// A memory plan is kept for each shape of input, and batches have ever new shapes.
		options.SetMemPattern(false),
		// Graphs come with the fusions that pay. The runtime's own cost start-up time, and some cost speed.
		options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll),
	)
	if err == nil && device == CUDA {
		err = useCUDA(options)
	}
	if err != nil {
		return nil, errors.Join(err, options.Destroy())
	}
	return options, nil
}

// Run fills outputs, which are in the model's order and must have the right shapes.
// Inputs that the model does not declare are ignored.
func (s *Session) Run(inputs map[string]onnx.Tensor, outputs ...onnx.Tensor) error {
	return run(s, inputs, outputs)
}

// run is a variable for replay.go.
var run = (*Session).run

func (s *Session) run(inputs map[string]onnx.Tensor, outputs []onnx.Tensor) (err error) {
	tensors := make([]onnx.Tensor, 0, len(s.file.Inputs)+len(outputs))
	for _, name := range s.file.Inputs {
		t, ok := inputs[name]
		if !ok {
			return fmt.Errorf("input %q is missing", name)
		}
		tensors = append(tensors, t)
	}
	tensors = append(tensors, outputs...)

	values := make([]ort.Value, 0, len(tensors))
	defer func() {
		for _, value := range values {
			err = errors.Join(err, value.Destroy())
		}
	}()
	for _, t := range tensors {
		value, err := ort.NewCustomDataTensor(t.Shape, t.Data, ort.TensorElementDataType(t.Type))
		if err != nil {
			return err
		}
		values = append(values, value)
	}
	return s.session.Run(values[:len(s.file.Inputs)], values[len(s.file.Inputs):])
}

// Close frees the session. No Run may be under way.
func (s *Session) Close() error {
	for number := range s.file.Functions {
		functions.Delete(number)
	}
	return s.session.Destroy()
}
