package main

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/analyser"
)

// bareGraph is the analyser's graph at its best: all the text is tokenised, sorted by length and batched beforehand.
type bareGraph struct {
	*analyser.Analyser
	batches         [][]analyser.Input
	tokens, workers int
}

func newBareGraph(ctx context.Context, info evoke.Info, documents []evoke.Document) (*bareGraph, error) {
	base, err := models.OpenDefault(ctx)
	if err != nil {
		return nil, err
	}
	b := &bareGraph{workers: info.Workers}
	if b.Analyser, err = analyser.Load(base, info.Device, info.Precision); err != nil {
		return nil, err
	}
	var inputs []analyser.Input
	for _, document := range documents {
		for _, sentence := range b.Split(document.Text) {
			windows, err := analyser.Encode(base.Tokenizer, sentence)
			if err != nil {
				return nil, errors.Join(err, b.Close())
			}
			inputs = append(inputs, windows...)
		}
	}
	slices.SortFunc(inputs, func(a, b analyser.Input) int { return len(b.IDs) - len(a.IDs) })
	room := 0
	for _, in := range inputs {
		if len(in.IDs) > room {
			b.batches, room = append(b.batches, nil), info.BatchTokens
		}
		last := len(b.batches) - 1
		b.batches[last], room, b.tokens = append(b.batches[last], in), room-len(in.IDs), b.tokens+len(in.IDs)
	}
	return b, nil
}

func (b *bareGraph) run() error {
	var workers errgroup.Group
	workers.SetLimit(b.workers)
	for _, batch := range b.batches {
		workers.Go(func() error {
			_, err := b.Forward(batch)
			return err
		})
	}
	return workers.Wait()
}
