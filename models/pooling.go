package models

import (
	"math"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/models/bert"
)

// Pooling makes one embedding of a text's hidden states, as sentence-transformers does for the checkpoint.
type Pooling struct {
	Width     int // of an embedding
	MaxTokens int // which may be fewer than the encoder takes

	prompt    string
	lowercase bool
	modes     []string // their results are joined end to end
	steps     []func([]float32) []float32
}

// shares gives, for each mode but "max", the weight of token i of n.
var shares = map[string]func(i, n int) float64{
	"cls":                  func(i, _ int) float64 { return indicator(i == 0) },
	"lasttoken":            func(i, n int) float64 { return indicator(i == n-1) },
	"mean":                 func(_, n int) float64 { return 1 / float64(n) },
	"mean_sqrt_len_tokens": func(_, n int) float64 { return 1 / math.Sqrt(float64(n)) },
	"weightedmean":         func(i, n int) float64 { return float64(2*(i+1)) / float64(n*(n+1)) },
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// Prepare returns the text that the checkpoint expects to read.
func (p *Pooling) Prepare(text string) string {
	if p.lowercase {
		return strings.ToLower(p.prompt + text)
	}
	return p.prompt + text
}

// InGraph reports whether the encoder's mean does the pooling, which is so for the two usual modes.
// For the others every row comes back from the device.
func (p *Pooling) InGraph() bool { return p.only("mean") || p.only("cls") }

func (p *Pooling) only(mode string) bool { return len(p.modes) == 1 && p.modes[0] == mode }

// Sequence asks for the rows that the pooling needs.
func (p *Pooling) Sequence(ids []int32) *bert.Sequence {
	if p.only("cls") {
		return &bert.Sequence{IDs: ids, Rows: []int32{0}}
	}
	return bert.Whole(ids)
}

// Pool returns one vector for a Sequence that has run with Mean set to InGraph.
func (p *Pooling) Pool(s *bert.Sequence) []float32 {
	if p.InGraph() {
		return s.Vectors[0]
	}
	var joined []float32
	for _, mode := range p.modes {
		joined = append(joined, pool(mode, s.Vectors)...)
	}
	return joined
}

// Finish turns the result of Pool, which it may overwrite, into the embedding.
func (p *Pooling) Finish(v []float32) []float32 {
	for _, step := range p.steps {
		v = step(v)
	}
	return v
}

func pool(mode string, rows [][]float32) []float32 {
	if mode == "max" {
		pooled := slices.Clone(rows[0])
		for _, row := range rows {
			for j, x := range row {
				pooled[j] = max(pooled[j], x)
			}
		}
		return pooled
	}
	pooled := make([]float32, len(rows[0]))
	for i, row := range rows {
		share := float32(shares[mode](i, len(rows)))
		for j, x := range row {
			pooled[j] += share * x
		}
	}
	return pooled
}

func tanh(v []float32) []float32 {
	for i, x := range v {
		v[i] = float32(math.Tanh(float64(x)))
	}
	return v
}
