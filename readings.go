package evoke

import (
	"context"
	"slices"
	"unsafe"

	"github.com/evoke-nlp/evoke/models/bert"
)

// wordAndMask returns the vectors that kind is made of, and nil for the others.
func (e *Engine) wordAndMask(ctx context.Context, targets []Target, kind Kind, pass encoding, work job) (word, mask [][]float32, err error) {
	marks, err := e.mark(ctx, targets)
	if err != nil {
		return nil, nil, err
	}
	return e.readMarks(ctx, marks, kind, pass, work)
}

// readMarks is wordAndMask for targets that are tokenised.
func (e *Engine) readMarks(ctx context.Context, marks []mark, kind Kind, pass encoding, work job) (word, mask [][]float32, err error) {
	var plan readingPlan
	var words, masks []reading
	for _, m := range marks {
		if kind != Mask {
			words = append(words, plan.read(e.model.Tokenizer.Word(m.pieces, m.span, e.model.MaxTokens)))
		}
		if kind != Word {
			masks = append(masks, plan.read(e.model.Tokenizer.Masked(m.pieces, m.span, e.model.MaxTokens)))
		}
	}

	if err := e.encode(ctx, work, pass, plan.sequences); err != nil {
		return nil, nil, err
	}
	if word, err = collect(words); err != nil {
		return nil, nil, err
	}
	mask, err = collect(masks)
	return word, mask, err
}

// readingPlan gathers the hidden states that a request needs. Equal sequences run once, so the targets of
// one sentence share its WORD pass.
type readingPlan struct {
	sequences []*bert.Sequence
	byTokens  map[string]*bert.Sequence
}

// reading says where a hidden state will be once the plan's sequences have run.
type reading struct {
	sequence *bert.Sequence
	index    int
}

// read asks for one row of a sequence. It keeps ids, which must not change.
func (p *readingPlan) read(ids []int32, row int32) reading {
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
