package analyser

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/safetensors"
)

var (
	//go:embed weights/analyser.safetensors
	networkFile []byte
	//go:embed weights/rules.json.gz
	rulesFile []byte
)

// Name identifies the analyser by its weights.
var Name = sync.OnceValue(func() string {
	hash := sha256.New()
	hash.Write(networkFile)
	hash.Write(rulesFile)
	return fmt.Sprintf("evoke-analyser@%x", hash.Sum(nil)[:4])
})

// The sizes of train/network.py.
const (
	// Layers is how many of the encoder's layers the analyser runs.
	Layers = 8
	// FrameWidth is the length of a frame vector.
	FrameWidth = headWidth

	rank      = 32
	headWidth = 256
)

// tag is a word's part of speech and features, which the network picks as one.
type tag struct{ upos, xpos, features string }

// heads are the layers on top of the adapted encoder.
type heads struct {
	dependent, head, arc, distance bert.Linear
	word, governor, pair, label    bert.Linear
	form, tag, frame, sense        bert.Linear

	tags   []tag
	labels []string
}

// adapt returns the first layers of base with the adapter merged in, and the heads. It leaves base as it is.
func adapt(base *bert.Weights) (*bert.Weights, *heads, error) {
	file, err := safetensors.Parse(networkFile)
	if err != nil {
		return nil, nil, err
	}
	if len(base.Layers) < Layers {
		return nil, nil, errors.New("the encoder is too shallow for the adapter")
	}
	t, width := &bert.Tensors{ByName: file.Tensors}, base.Width()
	adapted := *base
	adapted.Types = bert.Matrix{Rows: Types, Cols: width, Data: t.Floats("types", Types, width)}
	adapted.Layers = slices.Clone(base.Layers[:Layers])
	for i := range adapted.Layers {
		layer, name := &adapted.Layers[i], "layers."+strconv.Itoa(i)+"."
		merge(t, name+"attention", 2*rank, &layer.Query.Weight, &layer.Key.Weight, &layer.Value.Weight)
		merge(t, name+"project", rank, &layer.Project.Weight)
		merge(t, name+"up", rank, &layer.Up.Weight)
		merge(t, name+"down", rank, &layer.Down.Weight)
	}

	h := &heads{labels: strings.Split(file.Metadata["labels"], "\n")}
	for line := range strings.SplitSeq(file.Metadata["tags"], "\n") {
		upos, rest, _ := strings.Cut(line, " ")
		xpos, features, _ := strings.Cut(rest, " ")
		h.tags = append(h.tags, tag{upos, xpos, features})
	}
	first := func(name string) bert.Linear { return t.Linear(name, headWidth, width) }
	h.dependent, h.head, h.word, h.governor = first("dependent"), first("head"), first("word"), first("governor")
	h.form, h.frame = first("form"), first("frame")
	h.arc, h.distance = t.Linear("arc", headWidth, headWidth), t.Linear("distance", never+1, headWidth)
	h.pair, h.label = t.Linear("pair", headWidth, 3*headWidth), t.Linear("label", len(h.labels), headWidth)
	h.tag, h.sense = t.Linear("tag", len(h.tags), headWidth), t.Linear("sense", senseScores, width)
	return &adapted, h, t.Err()
}

// merge replaces matrices, which stand one above the other, by themselves plus up·down.
func merge(t *bert.Tensors, name string, rank int, matrices ...*bert.Matrix) {
	rows, cols := matrices[0].Rows, matrices[0].Cols
	up, down := t.Floats(name+".up", len(matrices)*rows, rank), t.Floats(name+".down", rank, cols)
	if t.Err() != nil {
		return
	}
	for i, m := range matrices {
		m.Data = slices.Clone(m.Data)
		blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, bert.Matrix{Rows: rows, Cols: rank, Data: up[i*rows*rank:]}.General(),
			bert.Matrix{Rows: rank, Cols: cols, Data: down}.General(), 1, m.General())
	}
}
