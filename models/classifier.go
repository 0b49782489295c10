package models

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/models/bert"
)

// Classifier is a BertForSequenceClassification that reads pairs of texts.
type Classifier struct {
	*Checkpoint
	Encoder *bert.Encoder
	Labels  []string
	// KeepsConnective is "keeps_connective" in config.json: the first text starts with its connective.
	KeepsConnective bool

	pooler, head bert.Linear
}

// LoadClassifier takes the checkpoint over, even if it fails.
func (c *Checkpoint) LoadClassifier(device gpu.Device, precision bert.Precision) (*Classifier, error) {
	classifier := &Classifier{Checkpoint: c}
	err := classifier.readHead()
	if err == nil {
		classifier.Encoder, err = c.Load(bert.Options{Device: device, Precision: precision})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("model %s: %w", c.Name, err), c.Close())
	}
	return classifier, nil
}

func (c *Classifier) readHead() error {
	var config struct {
		Labels          map[int]string `json:"id2label"`
		KeepsConnective bool           `json:"keeps_connective"`
	}
	if err := c.readJSON("config.json", &config); err != nil {
		return err
	}
	if c.Architecture != "bert" || len(config.Labels) < 2 {
		return errors.New("it is not a BertForSequenceClassification with id2label in config.json")
	}
	for i := range len(config.Labels) {
		c.Labels = append(c.Labels, config.Labels[i])
	}
	c.KeepsConnective = config.KeepsConnective
	c.pooler, c.head = c.tensors.Linear("pooler.dense", c.Width, c.Width).Clone(), c.tensors.Linear("classifier", len(c.Labels), c.Width).Clone()
	types := c.tensors.Matrix("embeddings.token_type_embeddings", 2, c.Width)
	if err := c.tensors.Err(); err != nil {
		return err
	}
	c.weights.Types = bert.Matrix{Rows: 2, Cols: c.Width, Data: make([]float32, 2*c.Width)}
	for i := range c.Width {
		c.weights.Types.Row(1)[i] = types.Row(1)[i] - types.Row(0)[i] // the positions have type 0 added in
	}
	return nil
}

// LogProbabilities returns one for each label, given the last layer's state of a sequence's first token.
func (c *Classifier) LogProbabilities(state []float32) ([]float64, error) {
	logits := c.head.Apply(tanh(c.pooler.Apply(state)))
	if !bert.Finite(state) || !bert.Finite(logits) {
		return nil, bert.ErrNotFinite
	}
	scores := make([]float64, len(logits))
	for i, logit := range logits {
		scores[i] = float64(logit)
	}
	floats.AddConst(-floats.LogSumExp(scores), scores)
	return scores, nil
}

// Close frees the classifier. No run may be under way.
func (c *Classifier) Close() error { return errors.Join(c.Encoder.Close(), c.Checkpoint.Close()) }
