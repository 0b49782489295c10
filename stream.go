package evoke

import (
	"context"
	"iter"
	"sync"

	"github.com/evoke-nlp/evoke/internal/parallel"
)

// StreamOptions say how to analyse a stream of documents.
type StreamOptions struct {
	Include
	// Progress, if set, is told how many bytes of text are done. Its calls never overlap.
	Progress func(doneBytes int64)
}

// Analysed is a document with its analysis.
type Analysed struct {
	Document
	Analysis
}

// blockBytes is how much text is batched together: some thirty batches, so that each has sentences of like length.
func (e *Engine) blockBytes() int { return 128 * e.limits.Batch }

// AnalyzeEach yields the analyses of checked documents in order, as bulk work, holding only a few blocks of them at
// a time. An error ends the sequence, after all that came before it.
func (e *Engine) AnalyzeEach(ctx context.Context, documents iter.Seq2[Document, error], options StreamOptions) iter.Seq2[Analysed, error] {
	return func(yield func(Analysed, error) bool) {
		for results, err := range parallel.Ordered(ctx, e.analysisSteps(documents, options), e.blocksAtOnce()) {
			if err != nil {
				yield(Analysed{}, err)
				return
			}
			for _, result := range results {
				if !yield(result, nil) {
					return
				}
			}
		}
	}
}

// analysisSteps has one for each block of documents.
func (e *Engine) analysisSteps(documents iter.Seq2[Document, error], options StreamOptions) iter.Seq2[parallel.Step[[]Analysed], error] {
	return func(yield func(parallel.Step[[]Analysed], error) bool) {
		if err := e.queue.AdmitBulk(); err != nil {
			yield(nil, err)
			return
		}
		progress, room := meter{report: options.Progress}, e.blockBytes()
		ends := func(_ []Document, document Document) (before, after bool) {
			room -= len(document.Text) + 1 // empty documents take room too
			if after = room <= 0; after {
				room = e.blockBytes()
			}
			return false, after
		}
		for block, err := range inBlocks(documents, ends) {
			work := sequel
			work.Progress = progress.share(block)
			if len(block) > 0 && !yield(e.analysisStep(block, options.Include, work), nil) {
				return
			}
			if err != nil {
				yield(nil, err)
			}
		}
	}
}

func (e *Engine) analysisStep(block []Document, include Include, work job) parallel.Step[[]Analysed] {
	return func(ctx context.Context) ([]Analysed, error) {
		analyses, err := e.analyze(ctx, block, include, work)
		results := make([]Analysed, len(analyses))
		for i := range results {
			results[i] = Analysed{block[i], analyses[i]}
		}
		return results, err
	}
}

// meter adds up the progress of jobs that run side by side.
type meter struct {
	report func(done int64)
	mu     sync.Mutex
	done   int64
}

// share returns the Progress of a job that counts for the bytes of a block.
func (m *meter) share(block []Document) func(done, total int64) {
	if m.report == nil {
		return nil
	}
	var size, counted int64
	for _, document := range block {
		size += int64(len(document.Text))
	}
	return func(done, total int64) {
		m.mu.Lock()
		defer m.mu.Unlock()
		now := size * done / total
		m.done, counted = m.done+now-counted, now
		m.report(m.done)
	}
}
