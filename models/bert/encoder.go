package bert

import (
	"fmt"
	"maps"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// Options say how to run an encoder. Device and Precision must be resolved.
type Options struct {
	Device    gpu.Device
	Precision Precision
	// Sample is a few typical sequences, from which Int8 learns which channels run large.
	Sample []*Sequence
	// Heads, if set, make an encoder that always runs every layer, and is used through RunHeads.
	Heads Heads
	// EveryLayer makes an encoder that always runs every layer. Each vector is then a row of them all, end to end.
	EveryLayer bool
}

// Encoder is a loaded graph. It is safe for concurrent use, and keeps no reference to its Weights.
type Encoder struct {
	session       *gpu.Session
	layout        layout
	layers, width int
	limits        limits
}

// NewEncoder writes the graph for w and loads it.
func NewEncoder(w *Weights, options Options) (*Encoder, error) {
	steps, err := newSteps(w, options)
	if err != nil {
		return nil, err
	}
	b := builder{Weights: w, steps: steps, heads: options.Heads, everyLayer: options.EveryLayer}
	b.exits = b.heads == nil && !b.everyLayer
	return b.load(options.Device)
}

func newSteps(w *Weights, options Options) (steps, error) {
	o := newOperators(w, options.Device, options.Precision)
	if options.Precision != Int8 {
		return o, nil
	}
	ranges, err := measureRanges(w, options.Sample)
	if err != nil {
		return nil, fmt.Errorf("preparing int8: %w", err)
	}
	if canFuse(w) {
		return newFused(w, ranges), nil
	}
	return o.with(quantised{&smoother{ranges}, int8ProductsSaturate()}), nil
}

func (b builder) load(device gpu.Device) (*Encoder, error) {
	session, err := gpu.NewSession(device, b.build)
	if err != nil {
		return nil, err
	}
	e := &Encoder{session: session, layout: b.steps, layers: len(b.Layers), width: b.Width(), limits: b.limits()}
	if b.everyLayer {
		e.width *= e.layers
	}
	return e, nil
}

// Run sets the Vectors of each sequence. They do not depend on the rest of the batch, beyond rounding.
func (e *Encoder) Run(pass Pass, batch []*Sequence) error {
	if pass.Layer < 1 || pass.Layer > e.layers {
		return fmt.Errorf("the model has no layer %d", pass.Layer)
	}
	count := 0
	for _, s := range batch {
		count += pass.vectors(s)
	}

	out := make([]float32, count*e.width)
	if err := e.run(pass, batch, nil, onnx.NewTensor(out, count, 1, e.width)); err != nil {
		return err
	}
	for _, s := range batch {
		s.Vectors = make([][]float32, pass.vectors(s))
		for i := range s.Vectors {
			s.Vectors[i], out = out[:e.width:e.width], out[e.width:]
		}
	}
	return nil
}

// RunHeads fills the outputs of the encoder's Heads, given the values of their inputs.
func (e *Encoder) RunHeads(batch []*Sequence, inputs map[string]onnx.Tensor, outputs ...onnx.Tensor) error {
	return e.run(Pass{Layer: e.layers}, batch, inputs, outputs...)
}

func (e *Encoder) run(pass Pass, batch []*Sequence, more map[string]onnx.Tensor, outputs ...onnx.Tensor) error {
	for _, s := range batch {
		if err := s.check(e.limits); err != nil {
			return err
		}
	}
	inputs := pack(batch, pass, e.layers, e.layout)
	maps.Copy(inputs, more)
	return e.session.Run(inputs, outputs...)
}

// Close frees the graph. No Run may be under way.
func (e *Encoder) Close() error { return e.session.Close() }
