package models

import (
	"errors"
	"fmt"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/gpu/onnx"
	"github.com/evoke-nlp/evoke/models/bert"
)

// Predictor is an encoder with its masked-language-model head. It is safe for concurrent use.
type Predictor struct {
	encoder    *bert.Encoder
	vocabulary int
}

// ErrNoPredictionHead reports a checkpoint that was saved without the head, as sentence embedders are.
var ErrNoPredictionHead = errors.New("has no masked-language-model head")

// LoadPredictor builds one, by UseWeights.
func (c *Checkpoint) LoadPredictor(options bert.Options) (*Predictor, error) {
	dense, norm, head := "cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm", "cls.predictions"
	activation := c.weights.Activation
	if c.Architecture != "bert" {
		activation = bert.GELU // whatever its layers have
		dense, norm, head = "lm_head.dense", "lm_head.layer_norm", "lm_head"
	}
	t, words := c.tensors, c.weights.Words
	transform, bias := t.Linear(dense, c.Width, c.Width), t.Floats(head+".bias", words.Rows)
	scale, shift := t.Floats(norm+".weight", c.Width), t.Floats(norm+".bias", c.Width)
	if _, untied := t.ByName[head+".decoder.weight"]; untied {
		words = t.Matrix(head+".decoder", words.Rows, c.Width)
	}
	if t.Err() != nil {
		return nil, fmt.Errorf("%s %w", c.Name, ErrNoPredictionHead)
	}

	options.Heads = func(m *onnx.Model, x onnx.Value) {
		x = transform.Activated(m, activation, x)
		x = m.Op("LayerNormalization", x, onnx.Vector(scale...), onnx.Vector(shift...), onnx.Float("epsilon", c.weights.Epsilon))
		m.Output(bert.Linear{Weight: words, Bias: bias}.Plain(m, x)) // [N,vocabulary]
	}
	encoder, err := c.Load(options)
	return &Predictor{encoder, words.Rows}, err
}

// Blank is a sequence that asks for one row, which has the mask token.
type Blank struct {
	*bert.Sequence
	Wanted    int
	Likeliest []int // so many pieces, the best first, once Predict has run
}

// Predict runs one batch.
func (p *Predictor) Predict(batch []*Blank) error {
	sequences := make([]*bert.Sequence, len(batch))
	for i, blank := range batch {
		sequences[i] = blank.Sequence
	}
	logits := bert.Matrix{Rows: len(batch), Cols: p.vocabulary, Data: make([]float32, len(batch)*p.vocabulary)}
	if err := p.encoder.RunHeads(sequences, nil, onnx.NewTensor(logits.Data, logits.Rows, logits.Cols)); err != nil {
		return err
	}
	if !bert.Finite(logits.Data) {
		return bert.ErrNotFinite
	}
	for i, blank := range batch {
		blank.Likeliest = cluster.Largest(logits.Row(i), blank.Wanted)
	}
	return nil
}

// Close frees the predictor. No Predict may be under way.
func (p *Predictor) Close() error { return p.encoder.Close() }
