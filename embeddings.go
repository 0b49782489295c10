package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

// Embed returns an embedding for each text, and how many tokens the model read.
// A text above Info.MaxEmbeddingTokens is an error, unless truncate says to keep only its start.
func (e *Engine) Embed(ctx context.Context, texts []string, truncate bool) (embeddings [][]float32, tokens int, err error) {
	pooling := e.model.Pooling
	prepared := make([]string, len(texts))
	for i, text := range texts {
		if err := corpus.CheckText("", text); err != nil {
			return nil, 0, fault.In("input", i, err)
		}
		prepared[i] = pooling.Prepare(text)
	}
	room := pooling.MaxTokens - tokenizer.SpecialTokens
	pieces, err := e.split(ctx, prepared, func(i int, p tokenizer.Pieces) error {
		if len(p.IDs) <= room || truncate {
			return nil
		}
		return fault.In("input", i, fault.TooLarge("", `has %d tokens, and the model takes %d; "truncate": true keeps the start`,
			len(p.IDs)+tokenizer.SpecialTokens, pooling.MaxTokens))
	})
	if err != nil {
		return nil, 0, err
	}

	sequences := make([]*bert.Sequence, len(texts))
	for i, p := range pieces {
		sequences[i] = pooling.Sequence(e.model.Tokenizer.Enclose(p.IDs[:min(len(p.IDs), room)]))
		tokens += len(sequences[i].IDs)
	}
	if err := e.encode(ctx, job{}, encoding{layer: e.model.Layers, pooling: pooling}, sequences); err != nil {
		return nil, 0, err
	}

	embeddings = make([][]float32, len(texts))
	for i, s := range sequences {
		if embeddings[i] = pooling.Finish(s.Vectors[0]); !bert.Finite(embeddings[i]) {
			return nil, 0, ErrNotFinite
		}
	}
	return embeddings, tokens, nil
}
