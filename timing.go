package evoke

import (
	"context"
	"slices"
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

// Pass is one job's way through the queue. Each stage ends where the next starts.
type Pass struct{ Began, Queued, Started, Done time.Time }

// keptPasses is enough for any online request. A bulk one may have thousands.
const keptPasses = 16

// Stopwatch times the stages of one request. It is safe for concurrent use.
type Stopwatch struct {
	mu     sync.Mutex
	stages Stages
	passes []Pass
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

// Passes returns the first few.
func (s *Stopwatch) Passes() []Pass {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.passes)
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
		tokenise := max(queued.Sub(s.since), 0)
		s.since = time.Now()
		s.stages.Tokenise += tokenise
		s.stages.Queue += started.Sub(queued)
		s.stages.Model += s.since.Sub(started)
		if len(s.passes) < keptPasses {
			s.passes = append(s.passes, Pass{queued.Add(-tokenise), queued, started, s.since})
		}
	}
}
