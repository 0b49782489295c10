package batching

import (
	"cmp"
	"container/list"
	"context"
	"slices"
	"time"
)

// ticket is a job on its way through the queue. Once it is admitted, the queue's lock guards it.
type ticket[K comparable, T any] struct {
	ctx          context.Context
	key          K
	bulk, sequel bool

	pending           []sized[T] // longest first
	total, left, done int        // tokens: in all, pending, and finished
	place             *list.Element
	since             time.Time // when it last joined the back of its lane
	started           time.Time // when its first batch was taken
	err               error
	changed           chan struct{} // holds a signal if done or err has changed
}

type sized[T any] struct {
	item   T
	length int
}

func newTicket[K comparable, T any](ctx context.Context, job Job[K, T], length func(T) int) *ticket[K, T] {
	t := &ticket[K, T]{ctx: ctx, key: job.Key, bulk: job.Bulk, sequel: job.Sequel, pending: make([]sized[T], len(job.Items)), changed: make(chan struct{}, 1)}
	for i, item := range job.Items {
		t.pending[i] = sized[T]{item, max(length(item), 1)}
		t.total += t.pending[i].length
	}
	t.left = t.total
	slices.SortStableFunc(t.pending, func(a, b sized[T]) int { return cmp.Compare(b.length, a.length) })
	return t
}

func (t *ticket[K, T]) notify() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// batch is items from one or more tickets.
type batch[K comparable, T any] struct {
	key             K
	items           []T
	tokens, longest int
	shares          []share[K, T]
	since           time.Time
	bulk            bool
}

// share is how many of a batch's tokens are one ticket's.
type share[K comparable, T any] struct {
	ticket *ticket[K, T]
	tokens int
}
