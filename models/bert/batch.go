package bert

import (
	"errors"
	"fmt"
	"slices"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// Sequence is one input of the encoder and, after Run, its result.
type Sequence struct {
	IDs   []int32 // with the special tokens
	Types []int32 // one a token, if the Weights have Types
	Rows  []int32 // the tokens whose hidden states are wanted

	Vectors [][]float32 // one for each of Rows, or their mean alone
}

// Whole returns a sequence that asks for all of its rows.
func Whole(ids []int32) *Sequence {
	s := &Sequence{IDs: ids, Rows: make([]int32, len(ids))}
	for i := range s.Rows {
		s.Rows[i] = int32(i)
	}
	return s
}

// Tokens returns the sequence's length.
func (s *Sequence) Tokens() int { return len(s.IDs) }

// Pass says what to read from a batch.
type Pass struct {
	Layer int  // counted from 1
	Mean  bool // return the mean of each sequence's rows in place of the rows
}

// vectors returns how many vectors the pass gives for s.
func (p Pass) vectors(s *Sequence) int {
	if p.Mean {
		return 1
	}
	return len(s.Rows)
}

// limits are the sizes of an encoder's tables.
type limits struct{ vocabulary, longest, types int }

func (w *Weights) limits() limits { return limits{w.Words.Rows, w.Positions.Rows, w.Types.Rows} }

// check refuses indices out of range, which CUDA would silently read as zeros.
func (s *Sequence) check(limits limits) error {
	vocabulary, longest := limits.vocabulary, limits.longest
	if len(s.IDs) > longest {
		return fmt.Errorf("a sequence has %d tokens, and the model takes %d", len(s.IDs), longest)
	}
	if len(s.Rows) == 0 || len(s.IDs) == 0 {
		return errors.New("a sequence asks for no row")
	}
	for _, id := range s.IDs {
		if id < 0 || int(id) >= vocabulary {
			return fmt.Errorf("token %d is outside the model's vocabulary of %d", id, vocabulary)
		}
	}
	if limits.types > 0 && (len(s.Types) != len(s.IDs) || slices.Min(s.Types) < 0 || int(slices.Max(s.Types)) >= limits.types) {
		return fmt.Errorf("each token needs one of %d types", limits.types)
	}
	for _, row := range s.Rows {
		if row < 0 || int(row) >= len(s.IDs) {
			return fmt.Errorf("row %d is outside a sequence of %d tokens", row, len(s.IDs))
		}
	}
	return nil
}

// pack lays the sequences end to end, and returns the inputs of a graph with so many layers.
func pack(batch []*Sequence, pass Pass, layers int, device layout) map[string]onnx.Tensor {
	var tokens, longest, vectors, widest int
	for _, s := range batch {
		tokens, longest = tokens+len(s.IDs), max(longest, len(s.IDs))
		vectors, widest = vectors+pass.vectors(s), max(widest, len(s.Rows)/pass.vectors(s))
	}

	ids, positions := make([]int32, 0, tokens), make([]int32, 0, tokens)
	lengths, rows := make([]int32, 0, len(batch)), make([]int32, 0, vectors*widest)
	members, shares := make([]int32, vectors*widest), make([]float32, vectors*widest)
	var types []int32
	vector := 0
	for _, s := range batch {
		pooled := len(s.Rows) / pass.vectors(s)
		for i, row := range s.Rows {
			at := (vector+i/pooled)*widest + i%pooled
			members[at], shares[at] = int32(len(rows)), 1/float32(pooled)
			rows = append(rows, int32(len(ids))+row)
		}
		vector += pass.vectors(s)
		for i := range s.IDs {
			positions = append(positions, int32(i))
		}
		ids, types, lengths = append(ids, s.IDs...), append(types, s.Types...), append(lengths, int32(len(s.IDs)))
	}

	inputs := map[string]onnx.Tensor{
		idsInput:       onnx.Vector(ids...),
		positionsInput: onnx.Vector(positions...),
		typesInput:     onnx.Vector(types...),
		rowsInput:      onnx.Vector(rows...),
		membersInput:   onnx.NewTensor(members, vectors, widest),
		sharesInput:    onnx.NewTensor(shares, vectors, 1, widest),
	}
	for layer := 1; layer < layers; layer++ {
		inputs[stopInput(layer)] = onnx.Vector(layer == pass.Layer)
	}
	device.describe(lengths, longest, inputs)
	return inputs
}

const boundsInput = "cumulative_sequence_length" // [B+1], where each sequence starts, then T

func sequenceBounds(lengths []int32) onnx.Tensor {
	bounds := make([]int32, len(lengths)+1)
	for i, n := range lengths {
		bounds[i+1] = bounds[i] + n
	}
	return onnx.Vector(bounds...)
}

// paddedPlaces lists the places of a [B,S] grid, flattened, that hold tokens, and those that hold padding.
func paddedPlaces(lengths []int32, longest int) (tokens, padding []int32) {
	tokens = make([]int32, 0, len(lengths)*longest)
	for i, n := range lengths {
		for j := range int32(longest) {
			if place := int32(i*longest) + j; j < n {
				tokens = append(tokens, place)
			} else {
				padding = append(padding, place)
			}
		}
	}
	return tokens, padding
}
