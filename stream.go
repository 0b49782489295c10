package evoke

import (
	"context"
	"iter"
	"runtime"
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
func (e *Engine) blockBytes() int { return 128 * e.info.BatchTokens }

// blocksAtOnce keeps the workers busy while one block is read and another is written.
func (e *Engine) blocksAtOnce() int { return max(e.info.Workers, runtime.GOMAXPROCS(0)) + 2 }

// AnalyzeEach yields the analyses of checked documents in order, as bulk work, holding only a few blocks of them at
// a time. Blocks depend on the documents alone, so every run gives the same bits. An error ends the
// sequence, after all that came before it.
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
		progress, admitted := meter{report: options.Progress}, false
		step := func(block []Document, size int) parallel.Step[[]Analysed] {
			work := job{Bulk: true, Sequel: admitted, Progress: progress.share(size)}
			admitted = true
			return func(ctx context.Context) ([]Analysed, error) {
				analyses, err := e.analyze(ctx, block, options.Include, work)
				results := make([]Analysed, len(analyses))
				for i := range results {
					results[i] = Analysed{block[i], analyses[i]}
				}
				return results, err
			}
		}

		var block []Document
		var size int
		var failure error
		for document, err := range documents {
			if failure = err; err != nil {
				break
			}
			block, size = append(block, document), size+len(document.Text)
			if size+len(block) >= e.blockBytes() { // empty documents take room too
				if !yield(step(block, size), nil) {
					return
				}
				block, size = nil, 0
			}
		}
		if (len(block) == 0 || yield(step(block, size), nil)) && failure != nil {
			yield(nil, failure)
		}
	}
}

// meter adds up the progress of jobs that run side by side.
type meter struct {
	report func(done int64)
	mu     sync.Mutex
	done   int64
}

// share returns the Progress of a job that counts for size.
func (m *meter) share(size int) func(done, total int64) {
	if m.report == nil {
		return nil
	}
	var counted int64
	return func(done, total int64) {
		m.mu.Lock()
		defer m.mu.Unlock()
		now := int64(size) * done / total
		m.done, counted = m.done+now-counted, now
		m.report(m.done)
	}
}
