package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

// split tokenises texts on all cores, each distinct text once. It stops at the first that check, if given, refuses.
func (e *Engine) split(ctx context.Context, texts []string, check func(i int, p tokenizer.Pieces) error) ([]tokenizer.Pieces, error) {
	copies := cluster.Groups(texts)
	pieces := make([]tokenizer.Pieces, len(texts))
	return pieces, parallel.Try(ctx, len(copies), func(distinct int) error {
		p, err := e.model.Tokenizer.Split(texts[copies[distinct][0]])
		for _, i := range copies[distinct] {
			pieces[i] = p
		}
		if err == nil && check != nil {
			return check(copies[distinct][0], p)
		}
		return err
	})
}

// mark is a target in the model's terms.
type mark struct {
	pieces tokenizer.Pieces // of the whole text
	span   tokenizer.Span
}

// mark checks the targets, and finds the pieces of each.
func (e *Engine) mark(ctx context.Context, targets []Target) ([]mark, error) {
	texts, starts, ends := make([]string, len(targets)), make([]int, len(targets)), make([]int, len(targets))
	for i, target := range targets {
		var err error
		if starts[i], ends[i], err = target.Bytes(); err != nil {
			return nil, fault.In("targets", i, err)
		}
		texts[i] = target.Text
	}
	pieces, err := e.split(ctx, texts, nil)
	if err != nil {
		return nil, err
	}
	marks := make([]mark, len(targets))
	for i := range marks {
		span, ok := pieces[i].Covering(starts[i], ends[i])
		if !ok {
			return nil, fault.In("targets", i, corpus.ErrNoWord)
		}
		marks[i] = mark{pieces[i], span}
	}
	return marks, nil
}
