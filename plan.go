package evoke

import (
	"slices"
	"unsafe"

	"github.com/evoke-nlp/evoke/models/bert"
)

// plan gathers the hidden states that a request needs. Equal sequences run once, so the targets of
// one sentence share its WORD pass.
type plan struct {
	sequences []*bert.Sequence
	byTokens  map[string]*bert.Sequence
}

// reading says where a hidden state will be once the plan's sequences have run.
type reading struct {
	sequence *bert.Sequence
	index    int
}

// read asks for one row of a sequence. It keeps ids, which must not change.
func (p *plan) read(ids []int32, row int32) reading {
	key := unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(ids))), 4*len(ids))
	s := p.byTokens[key]
	if s == nil {
		if p.byTokens == nil {
			p.byTokens = map[string]*bert.Sequence{}
		}
		s = &bert.Sequence{IDs: ids}
		p.sequences, p.byTokens[key] = append(p.sequences, s), s
	}
	index := slices.Index(s.Rows, row)
	if index < 0 {
		index, s.Rows = len(s.Rows), append(s.Rows, row)
	}
	return reading{s, index}
}

func collect(readings []reading) ([][]float32, error) {
	var vectors [][]float32
	for _, r := range readings {
		v := r.sequence.Vectors[r.index]
		if !bert.Finite(v) {
			return nil, ErrNotFinite
		}
		vectors = append(vectors, v)
	}
	return vectors, nil
}
