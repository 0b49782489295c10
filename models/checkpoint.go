package models

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/hub"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

// Checkpoint is an opened model.
type Checkpoint struct {
	Source
	// Identity is the name, an @, and a digest of the weights. The digest is the same wherever they came from.
	Identity     string
	Architecture string
	Layers       int
	Width        int
	MaxTokens    int // in a sequence, special tokens included
	Tokenizer    *tokenizer.Tokenizer
	Pooling      *Pooling

	weights *bert.Weights
	tensors *tensors
}

// SameModel reports whether two identities have the same digest.
func SameModel(a, b string) bool {
	digest := func(identity string) string { return identity[strings.LastIndexByte(identity, '@')+1:] }
	return digest(a) == digest(b)
}

// Open reads and checks every file of a model, which for a hub model fetches those that the cache lacks.
func Open(source Source) (*Checkpoint, error) {
	c := &Checkpoint{Source: source}
	if err := c.open(); err != nil {
		return nil, errors.Join(fmt.Errorf("model %s: %w", source.Name, err), c.Close())
	}
	return c, nil
}

// OpenDefault opens the default encoder, by the HF_ variables.
func OpenDefault(ctx context.Context) (*Checkpoint, error) {
	source, err := Locate(ctx, DefaultID, hub.FromEnvironment(), false)
	if err != nil {
		return nil, err
	}
	return Open(source)
}

// open leaves the weights for last, so that a model is refused before its large file is fetched.
func (c *Checkpoint) open() error {
	config, err := readConfig(c.Source)
	if err != nil {
		return err
	}
	c.Architecture, c.Layers, c.Width = config.Type, config.Layers, config.Width
	c.MaxTokens = config.Positions - config.firstPosition()
	if c.Pooling, err = readPooling(c.Source, c.Width, c.MaxTokens); err != nil {
		return err
	}
	definition, err := tokenizerDefinition(c.Source)
	if err != nil {
		return err
	}
	if c.Tokenizer, err = tokenizer.New(definition); err != nil {
		return fmt.Errorf("its tokenizer: %w", err)
	}
	if c.tensors, err = openTensors(c.Source, ""); err != nil {
		return err
	}
	if c.weights, err = c.tensors.encoder(config); err != nil {
		return err
	}
	c.Identity = c.Name + "@" + c.weights.Digest()
	if c.snapshot != nil {
		return c.snapshot.Keep()
	}
	return nil
}

func tokenizerDefinition(source Source) ([]byte, error) {
	if definition, err := source.read("tokenizer.json"); !absent(err) {
		return definition, err
	}
	if vocabulary, err := source.read("vocab.txt"); !absent(err) {
		var settings tokenizer.Settings
		if err := errors.Join(err, source.readOptionalJSON("tokenizer_config.json", &settings)); err != nil {
			return nil, err
		}
		return tokenizer.DefineWordPiece(string(vocabulary), settings)
	}
	if merges, err := source.read("merges.txt"); !absent(err) {
		var ids map[string]int32
		if err := errors.Join(err, source.readJSON("vocab.json", &ids)); err != nil {
			return nil, err
		}
		return tokenizer.DefineBPE(ids, string(merges))
	}
	return nil, errors.New("it has no tokenizer.json; a tokenizer's save_pretrained in Python writes one")
}

// Load builds the encoder, by UseWeights. It supplies the sample of options.
func (c *Checkpoint) Load(options bert.Options) (encoder *bert.Encoder, err error) {
	if options.Sample, err = c.sample(); err != nil {
		return nil, err
	}
	err = c.UseWeights(func(w *bert.Weights) (err error) {
		encoder, err = bert.NewEncoder(w, options)
		return err
	})
	return encoder, err
}

// UseWeights lends the weights, read-only. Once use has succeeded they are freed, and cannot be lent again.
func (c *Checkpoint) UseWeights(use func(*bert.Weights) error) error {
	if err := use(c.weights); err != nil {
		return err
	}
	c.weights = nil
	return c.tensors.close()
}

// Close frees the tokenizer, and the weights if UseWeights has not.
func (c *Checkpoint) Close() (err error) {
	if c.Tokenizer != nil {
		err = c.Tokenizer.Close()
	}
	if c.tensors != nil {
		err = errors.Join(err, c.tensors.close())
	}
	return err
}
