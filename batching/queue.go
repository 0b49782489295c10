// Package batching gathers the work of all callers into batches, by token budget, and runs them on
// a fixed set of workers. lane.go holds the policy; this file holds the waiting.
package batching

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

var (
	// ErrFull says that the queue took none of a job. It may take it later.
	ErrFull = errors.New("the queue is full")
	// ErrClosed says that the queue stopped before a job was done.
	ErrClosed = errors.New("the queue is closed")
)

// Limits size a queue. Sizes count tokens.
type Limits struct {
	Workers int
	// Batch is the budget of a batch. A longer item runs alone.
	Batch int
	// Padded bounds a batch's items times its longest, which keeps unlike lengths apart.
	Padded int
	// Capacity is how much may wait, for online work and again for bulk work.
	Capacity int
	// Spare is how long a pause in online work must be before bulk work takes every worker again.
	Spare time.Duration
	// Patience is how long a batch may run before it counts as stuck. 0 is for ever.
	Patience time.Duration
}

// Config is all that a queue needs. Items share a batch only if their keys are equal.
type Config[K comparable, T any] struct {
	Limits
	Length  func(item T) int
	Run     func(key K, batch []T) error // called by several workers at once
	Observe func(Stats)                  // optional; called after each batch
	Stuck   func()                       // called when a batch outlasts Patience
}

// Stats describe a batch that has run.
type Stats struct {
	Tokens int
	Waited time.Duration // the longest that any of its jobs had stood in line for this turn
	Ran    time.Duration
}

// Job is one caller's work.
type Job[K comparable, T any] struct {
	Key   K
	Items []T
	// Bulk work yields to online work. Its batches hold nothing else, so they are the same on every run.
	// A job of more than a quarter of the capacity is bulk in any case.
	Bulk bool
	// Sequel marks a later step of a request that has been admitted. It is never refused.
	Sequel bool
	// Progress, if set, is called by the goroutine that called Do.
	Progress func(doneTokens, totalTokens int64)
	// Timed, if set, is told once the job is done when it came, and when its first batch started.
	Timed func(queued, started time.Time)
}

// Queue is safe for concurrent use.
type Queue[K comparable, T any] struct {
	config  Config[K, T]
	workers sync.WaitGroup

	mu     sync.Mutex
	work   sync.Cond // signalled when lanes has work, or closed is set
	lanes  lanes[K, T]
	idle   int
	closed bool
}

// New starts the workers. Close stops them.
func New[K comparable, T any](config Config[K, T]) *Queue[K, T] {
	q := &Queue[K, T]{config: config, lanes: lanes[K, T]{Limits: config.Limits}, idle: config.Workers}
	q.work.L = &q.mu
	for range config.Workers {
		q.workers.Go(q.serve)
	}
	return q
}

// Do returns when every item of the job has run, or at once with ErrFull. If ctx ends or a batch fails,
// the items still waiting are dropped; those under way finish, and must be left alone.
func (q *Queue[K, T]) Do(ctx context.Context, job Job[K, T]) error {
	if len(job.Items) == 0 {
		return nil
	}
	queued, t := time.Now(), newTicket(ctx, job, q.config.Length)
	if err := q.admit(t); err != nil {
		return err
	}
	for {
		select {
		case <-ctx.Done():
		case <-t.changed:
		}
		q.mu.Lock()
		if ctx.Err() != nil {
			q.lanes.drop(t, context.Cause(ctx))
		}
		done, started, err := t.done, t.started, t.err
		q.mu.Unlock()

		if err != nil {
			return err
		}
		if job.Progress != nil {
			job.Progress(int64(done), int64(t.total))
		}
		if done < t.total {
			continue
		}
		if job.Timed != nil {
			job.Timed(queued, started)
		}
		return nil
	}
}

func (q *Queue[K, T]) admit(t *ticket[K, T]) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return ErrClosed
	}
	if !q.lanes.admit(t) {
		return ErrFull
	}
	q.work.Signal()
	return nil
}

// AdmitBulk returns ErrFull unless there is room for one more bulk job. It is for a request of many Sequels
// side by side, which could otherwise crowd out its own first job.
func (q *Queue[K, T]) AdmitBulk() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.lanes.hasRoom(&q.lanes.bulk, q.lanes.piece()) {
		return ErrFull
	}
	return nil
}

// Waiting returns how many tokens have been admitted and have not begun to run.
func (q *Queue[K, T]) Waiting() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.lanes.waiting()
}

// Saturated reports that the last online job was refused, and would be again. A caller can then
// save itself the cost of preparing another, which also keeps small jobs from starving larger ones.
func (q *Queue[K, T]) Saturated() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.lanes.saturated()
}

// Close fails the jobs that wait, and returns when the batches under way have finished.
func (q *Queue[K, T]) Close() {
	q.mu.Lock()
	q.closed = true
	q.lanes.dropAll(ErrClosed)
	q.work.Broadcast()
	q.mu.Unlock()
	q.workers.Wait()
}

func (q *Queue[K, T]) serve() {
	for b := q.next(); b != nil; b = q.next() {
		err := q.run(b)
		q.mu.Lock()
		q.idle++
		q.lanes.finish(b, err)
		q.mu.Unlock()
	}
}

func (q *Queue[K, T]) run(b *batch[K, T]) error {
	if q.config.Patience > 0 {
		defer watch(q.config.Patience, q.config.Stuck)()
	}
	start := time.Now()
	err := q.config.Run(b.key, b.items)
	if q.config.Observe != nil {
		q.config.Observe(Stats{Tokens: b.tokens, Waited: start.Sub(b.since), Ran: time.Since(start)})
	}
	return err
}

// watch calls alarm unless it is stopped in time. It waits in two halves, since a process that
// has been suspended uses up only one.
func watch(patience time.Duration, alarm func()) (stop func()) {
	var stopped atomic.Bool
	first := time.AfterFunc(patience/2, func() {
		time.AfterFunc(patience/2, func() {
			if !stopped.Load() {
				alarm()
			}
		})
	})
	return func() {
		stopped.Store(true)
		first.Stop()
	}
}

// next takes whatever waits, with no pause for more to come. It returns nil once the queue is closed.
func (q *Queue[K, T]) next() *batch[K, T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.closed {
		if b := q.lanes.take(q.idle); b != nil {
			q.idle--
			if q.lanes.waiting() > 0 {
				q.work.Signal()
			}
			return b
		}
		q.work.Wait()
	}
	return nil
}
