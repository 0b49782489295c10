package models

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/safetensors"
)

// tensors are the weights of a folder, under the names that a bare BertModel gives them today.
// Look-ups keep their first error, so that a model reads as a list of its parts.
type tensors struct {
	files  []*safetensors.File
	byName map[string]safetensors.Tensor
	err    error
}

var modernNames = strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")

func openTensors(source Source, dir string) (*tensors, error) {
	names, err := weightFiles(source, dir)
	if err != nil {
		return nil, err
	}
	t := &tensors{byName: map[string]safetensors.Tensor{}}
	for _, name := range names {
		location, err := source.file(path.Join(dir, name))
		if err != nil {
			return nil, errors.Join(err, t.close())
		}
		file, err := safetensors.Open(location)
		if err != nil {
			return nil, errors.Join(err, t.close())
		}
		t.files = append(t.files, file)
		for name, tensor := range file.Tensors {
			t.byName[modernNames.Replace(strings.TrimPrefix(strings.TrimPrefix(name, "bert."), "roberta."))] = tensor
		}
	}
	return t, nil
}

func weightFiles(source Source, dir string) ([]string, error) {
	const single = "model.safetensors"
	if _, err := source.file(path.Join(dir, single)); !absent(err) {
		return []string{single}, err
	}
	var index struct {
		Shards map[string]string `json:"weight_map"`
	}
	err := source.readJSON(path.Join(dir, single+".index.json"), &index)
	if absent(err) {
		err = fmt.Errorf("it has no %s; save_pretrained in Python writes one from PyTorch's files", path.Join(dir, single))
	}
	return slices.Compact(slices.Sorted(maps.Values(index.Shards))), err
}

func (t *tensors) close() (err error) {
	for _, file := range t.files {
		err = errors.Join(err, file.Close())
	}
	t.files = nil
	return err
}

func (t *tensors) floats(name string, shape ...int) []float32 {
	tensor, ok := t.byName[name]
	if !ok {
		t.err = cmp.Or(t.err, fmt.Errorf("tensor %s is missing", name))
		return nil
	}
	values, err := tensor.Floats(shape...)
	if err != nil {
		t.err = cmp.Or(t.err, fmt.Errorf("tensor %s %w", name, err))
	}
	return values
}

func (t *tensors) matrix(name string, rows, cols int) bert.Matrix {
	return bert.Matrix{Rows: rows, Cols: cols, Data: t.floats(name+".weight", rows, cols)}
}

func (t *tensors) linear(name string, outputs, inputs int) bert.Linear {
	return bert.Linear{Weight: t.matrix(name, outputs, inputs), Bias: t.floats(name+".bias", outputs)}
}

func (t *tensors) norm(name string, width int) bert.Norm {
	return bert.Norm{Scale: t.floats(name+".LayerNorm.weight", width), Shift: t.floats(name+".LayerNorm.bias", width)}
}

func (t *tensors) encoder(c config) (*bert.Weights, error) {
	h := c.Width
	w := &bert.Weights{
		Heads: c.Heads, Activation: activations[c.Activation], Epsilon: c.Epsilon,
		Words: t.matrix("embeddings.word_embeddings", c.Vocabulary, h),
		Norm:  t.norm("embeddings", h),
	}
	for i := 0; i < c.Layers && t.err == nil; i++ {
		layer := "encoder.layer." + strconv.Itoa(i) + "."
		w.Layers = append(w.Layers, bert.Layer{
			Query:         t.linear(layer+"attention.self.query", h, h),
			Key:           t.linear(layer+"attention.self.key", h, h),
			Value:         t.linear(layer+"attention.self.value", h, h),
			Project:       t.linear(layer+"attention.output.dense", h, h),
			AttentionNorm: t.norm(layer+"attention.output", h),
			Up:            t.linear(layer+"intermediate.dense", c.Inner, h),
			Down:          t.linear(layer+"output.dense", h, c.Inner),
			OutputNorm:    t.norm(layer+"output", h),
		})
	}
	positions := t.matrix("embeddings.position_embeddings", c.Positions, h)
	types := t.matrix("embeddings.token_type_embeddings", c.TokenTypes, h)
	if t.err != nil {
		return nil, t.err
	}

	w.Positions = bert.Matrix{Rows: c.Positions - c.firstPosition(), Cols: h, Data: slices.Clone(positions.Data[c.firstPosition()*h:])}
	for i := range w.Positions.Data {
		w.Positions.Data[i] += types.Data[i%h]
	}
	return w, nil
}
