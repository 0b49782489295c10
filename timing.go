package evoke

import (
	"context"
	"sync"
	"time"
)

// Stages are where a request's time went, up to the end of its last pass of a model.
// Parts of a large request run side by side, so that the sum may be more than the whole.
type Stages struct {
	Tokenise time.Duration // and all else before a pass: decoding, checking, splitting
	Queue    time.Duration // until the first batch of each pass
	Model    time.Duration // from then until its last batch is done
}

// Stopwatch times the stages of one request. It is safe for concurrent use.
type Stopwatch struct {
	mu     sync.Mutex
	stages Stages
	since  time.Time // the end of the last pass
}

type stopwatchKey struct{}

// WithStopwatch starts one for the calls that get the returned context.
func WithStopwatch(ctx context.Context) (context.Context, *Stopwatch) {
	s := &Stopwatch{since: time.Now()}
	return context.WithValue(ctx, stopwatchKey{}, s), s
}

// Stages returns those so far.
func (s *Stopwatch) Stages() Stages {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stages
}

// timePass returns the batching.Job.Timed for the stopwatch of ctx, if it has one.
func timePass(ctx context.Context) func(queued, started time.Time) {
	s, ok := ctx.Value(stopwatchKey{}).(*Stopwatch)
	if !ok {
		return nil
	}
	return func(queued, started time.Time) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stages.Tokenise += max(queued.Sub(s.since), 0)
		s.stages.Queue += started.Sub(queued)
		s.since = time.Now()
		s.stages.Model += s.since.Sub(started)
	}
}
