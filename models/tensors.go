package models

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/hub"
	"github.com/evoke-nlp/evoke/models/safetensors"
)

// tensors are the weights of a folder, under the names that a bare BertModel gives them today.
type tensors struct {
	bert.Tensors
	files []*safetensors.File
}

var modernNames = strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")

func openTensors(source Source, dir string) (*tensors, error) {
	names, err := weightFiles(source, dir)
	if err != nil {
		return nil, err
	}
	t := &tensors{Tensors: bert.Tensors{ByName: map[string]safetensors.Tensor{}}}
	for _, name := range names {
		location, err := source.file(path.Join(dir, name))
		if err != nil {
			return nil, errors.Join(err, t.close())
		}
		file, err := safetensors.Open(location)
		if errors.Is(err, safetensors.ErrDamaged) && source.snapshot != nil {
			err = fmt.Errorf("%w; %s", err, hub.Repair(location))
		}
		if err != nil {
			return nil, errors.Join(err, t.close())
		}
		t.files = append(t.files, file)
		for name, tensor := range file.Tensors {
			t.ByName[modernNames.Replace(strings.TrimPrefix(strings.TrimPrefix(name, "bert."), "roberta."))] = tensor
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

func (t *tensors) encoder(c config) (*bert.Weights, error) {
	h := c.Width
	w := &bert.Weights{
		Heads: c.Heads, Activation: activations[c.Activation], Epsilon: c.Epsilon,
		Words: t.Matrix("embeddings.word_embeddings", c.Vocabulary, h),
		Norm:  t.Norm("embeddings", h),
	}
	for i := 0; i < c.Layers && t.Err() == nil; i++ {
		layer := "encoder.layer." + strconv.Itoa(i) + "."
		w.Layers = append(w.Layers, bert.Layer{
			Query:         t.Linear(layer+"attention.self.query", h, h),
			Key:           t.Linear(layer+"attention.self.key", h, h),
			Value:         t.Linear(layer+"attention.self.value", h, h),
			Project:       t.Linear(layer+"attention.output.dense", h, h),
			AttentionNorm: t.Norm(layer+"attention.output", h),
			Up:            t.Linear(layer+"intermediate.dense", c.Inner, h),
			Down:          t.Linear(layer+"output.dense", h, c.Inner),
			OutputNorm:    t.Norm(layer+"output", h),
		})
	}
	positions := t.Matrix("embeddings.position_embeddings", c.Positions, h)
	types := t.Matrix("embeddings.token_type_embeddings", c.TokenTypes, h)
	if t.Err() != nil {
		return nil, t.Err()
	}

	w.Positions = bert.Matrix{Rows: c.Positions - c.firstPosition(), Cols: h, Data: slices.Clone(positions.Data[c.firstPosition()*h:])}
	for i := range w.Positions.Data {
		w.Positions.Data[i] += types.Data[i%h]
	}
	return w, nil
}
