package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/models/bert"
)

// item is what the queue carries for either model.
type item interface{ Tokens() int }

// A task runs a batch. Items share one only if their tasks are equal.
type task interface{ run(batch []item) error }

// job is one step of a request. submit fills in its task and items.
type job = batching.Job[task, item]

func submit[T item](ctx context.Context, e *Engine, work job, t task, items []T) error {
	work.Key, work.Items, work.Timed = t, make([]item, len(items)), timePass(ctx)
	for i := range items {
		work.Items[i] = items[i]
	}
	if e.limits.Spare > 0 && !work.Bulk { // the queue spares a worker, but clustering does not go through it
		parallel.SpareACore(e.limits.Spare)
	}
	return e.queue.Do(ctx, work)
}

func itemsOf[T item](batch []item) []T {
	items := make([]T, len(batch))
	for i := range batch {
		items[i] = batch[i].(T)
	}
	return items
}

// encoding runs sequences up to a layer of the encoder.
type encoding struct {
	encoder *bert.Encoder // nil for the engine's own
	layer   int
	pooling *models.Pooling // if set, each sequence gets one vector
}

func (t encoding) run(batch []item) error {
	sequences := itemsOf[*bert.Sequence](batch)
	err := t.encoder.Run(bert.Pass{Layer: t.layer, Mean: t.pooling != nil && t.pooling.InGraph()}, sequences)
	if err == nil && t.pooling != nil {
		for _, s := range sequences { // here, so that a large request never holds the rows of all its tokens
			s.Vectors = append(s.Vectors[:0:0], t.pooling.Pool(s))
		}
	}
	return err
}

func (e *Engine) encode(ctx context.Context, work job, t encoding, sequences []*bert.Sequence) (err error) {
	if t.encoder == nil {
		if t.encoder, err = e.encoder.get(ctx); err != nil {
			return err
		}
	}
	return submit(ctx, e, work, t, sequences)
}

// analysing runs windows through the analyser.
type analysing struct{ *analyser.Analyser }

func (t analysing) run(batch []item) error { return t.Run(itemsOf[*analyser.Window](batch)) }

// glancing reads only frame vectors from the analyser.
type glancing struct{ *analyser.Analyser }

func (t glancing) run(batch []item) error { return t.RunGlances(itemsOf[*analyser.Glance](batch)) }

// predicting fills blanks with the encoder's masked-language-model head.
type predicting struct{ *models.Predictor }

func (t predicting) run(batch []item) error { return t.Predict(itemsOf[*models.Blank](batch)) }
