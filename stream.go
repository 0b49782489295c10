package evoke

import (
	"context"
	"iter"
	"sync"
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

// block is documents that run as one job.
type block struct {
	documents []Document
	size      int

	done     sync.WaitGroup
	analyses []Analysis
	err      error
}

// AnalyzeEach yields the analyses of checked documents in order, as bulk work, holding only a few blocks of them at
// a time. Blocks depend on the documents alone, so every run gives the same bits. An error ends the
// sequence, after all that came before it.
func (e *Engine) AnalyzeEach(ctx context.Context, documents iter.Seq2[Document, error], options StreamOptions) iter.Seq2[Analysed, error] {
	return func(yield func(Analysed, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var underWay []*block
		defer func() {
			cancel()
			for _, b := range underWay {
				b.done.Wait()
			}
		}()
		yieldUntil := func(left int) bool {
			for ; len(underWay) > left; underWay[0], underWay = nil, underWay[1:] {
				if !underWay[0].yield(yield) {
					return false
				}
			}
			return true
		}

		progress, admitted := meter{report: options.Progress}, false
		for b := range e.blocks(documents) {
			if b.err == nil {
				work := job{Bulk: true, Sequel: admitted, Progress: progress.share(b.size)}
				b.done.Go(func() { b.analyses, b.err = e.analyze(ctx, b.documents, options.Include, work) })
			}
			underWay, admitted = append(underWay, b), true
			// More blocks than workers keep them busy while one is read and another is written.
			if !yieldUntil(e.info.Workers + 1) {
				return
			}
		}
		yieldUntil(0)
	}
}

// blocks ends with one that has only an error, if documents do.
func (e *Engine) blocks(documents iter.Seq2[Document, error]) iter.Seq[*block] {
	return func(yield func(*block) bool) {
		b, failure := &block{}, error(nil)
		for document, err := range documents {
			if failure = err; err != nil {
				break
			}
			b.documents, b.size = append(b.documents, document), b.size+len(document.Text)
			if b.size+len(b.documents) >= e.blockBytes() { // empty documents take room too
				if !yield(b) {
					return
				}
				b = &block{}
			}
		}
		if (len(b.documents) == 0 || yield(b)) && failure != nil {
			yield(&block{err: failure})
		}
	}
}

func (b *block) yield(yield func(Analysed, error) bool) (more bool) {
	if b.done.Wait(); b.err != nil {
		yield(Analysed{}, b.err)
		return false
	}
	for i, document := range b.documents {
		if !yield(Analysed{document, b.analyses[i]}, nil) {
			return false
		}
	}
	return true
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
