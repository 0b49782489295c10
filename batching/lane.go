package batching

import (
	"cmp"
	"container/list"
	"context"
	"time"
)

const (
	// While both lanes have work, one batch in bulkTurn is bulk.
	bulkTurn = 5
	// A job above this part of the capacity would crowd out online callers, so it is bulk.
	largeJob = 4
	// A bulk job is fed in pieces, and takes up at most this part of its lane however large it is.
	bulkPiece = 8
	// How far down the lane to look for batch-mates that do not fit at once.
	lookAhead = 64
)

// lanes is the policy: who is admitted, and who goes into the next batch.
//
// Each lane is a line of jobs. The job at the front always gets into the next batch, so none starves.
// A job that has had its turn and has items left goes to the back, so none holds up the others.
//
// A batch cannot be interrupted, and to cut bulk batches short would make their results depend on the traffic.
// So once online work has met bulk work, bulk work leaves one worker free until online work pauses.
type lanes[K comparable, T any] struct {
	Limits
	online, bulk lane
	streak       int // online batches since bulk work last had a turn
	bulkRunning  int // batches
	spareUntil   time.Time
	refused      int // tokens of the last online job, if there was no room for it
}

type lane struct {
	line    list.List // of *ticket
	waiting int       // tokens
	held    int       // tokens that count against the capacity
}

func (l *lanes[K, T]) waiting() int { return l.online.waiting + l.bulk.waiting }

// admit takes the whole job or none of it. An empty lane takes any job.
func (l *lanes[K, T]) admit(t *ticket[K, T]) bool {
	t.bulk = t.bulk || t.total > max(l.Capacity/largeJob, l.Batch)
	fits := t.sequel || l.hasRoom(l.laneOf(t), l.charge(t))
	if !t.bulk && !t.sequel {
		if l.refused = 0; !fits {
			l.refused = t.total
		}
		if l.bulkRunning > 0 || l.sparing() {
			l.spareUntil = time.Now().Add(l.Spare)
		}
	}
	if fits {
		l.join(t)
	}
	return fits
}

func (l *lanes[K, T]) hasRoom(lane *lane, tokens int) bool {
	return lane.held == 0 || lane.held+tokens <= l.Capacity
}

func (l *lanes[K, T]) saturated() bool { return l.refused > 0 && !l.hasRoom(&l.online, l.refused) }

func (l *lanes[K, T]) piece() int { return max(l.Capacity/bulkPiece, 1) }

func (l *lanes[K, T]) sparing() bool { return time.Now().Before(l.spareUntil) }

// take returns the next batch for one of so many idle workers, or nil.
func (l *lanes[K, T]) take(idle int) *batch[K, T] {
	online, bulk := l.front(&l.online), l.front(&l.bulk)
	if l.bulkRunning >= max(l.Workers-1, 1) && l.sparing() {
		bulk = nil
	}
	switch {
	case bulk != nil && (online == nil || l.streak >= bulkTurn-1):
		l.streak, l.bulkRunning = 0, l.bulkRunning+1
		b := &batch[K, T]{key: bulk.key, since: bulk.since, bulk: true}
		l.fill(b, bulk, l.Batch)
		return b
	case online == nil:
		return nil
	case bulk != nil:
		l.streak++
	}

	// Idle workers split what waits, down to a size below which a batch is mostly overhead.
	budget := min(l.Batch, max(l.online.waiting/idle+1, l.Batch/4))
	b := &batch[K, T]{key: online.key, since: online.since}
	place, misses := online.place, 0
	for jobs := l.online.line.Len(); jobs > 0 && b.tokens < budget && misses < lookAhead; jobs-- {
		t := place.Value.(*ticket[K, T])
		place = place.Next()
		if t.key != b.key || t.ctx.Err() != nil || !l.fill(b, t, budget) {
			misses++
		}
	}
	return b
}

// front returns the first job of a lane that still has a caller, and drops those before it.
func (l *lanes[K, T]) front(lane *lane) *ticket[K, T] {
	for lane.line.Len() > 0 {
		t := lane.line.Front().Value.(*ticket[K, T])
		if t.ctx.Err() == nil {
			return t
		}
		l.drop(t, context.Cause(t.ctx))
	}
	return nil
}

// fill moves the job's next items into b for as long as they fit, and reports whether any did.
func (l *lanes[K, T]) fill(b *batch[K, T], t *ticket[K, T], budget int) bool {
	taken, tokens := 0, 0
	for _, next := range t.pending {
		longest := max(b.longest, next.length)
		if len(b.items) > 0 && (b.tokens+next.length > budget || (len(b.items)+1)*longest > l.Padded) {
			break
		}
		b.items, b.tokens, b.longest = append(b.items, next.item), b.tokens+next.length, longest
		taken, tokens = taken+1, tokens+next.length
	}
	if taken == 0 {
		return false
	}
	if t.left == t.total {
		t.started = time.Now()
	}
	b.shares = append(b.shares, share[K, T]{t, tokens})
	l.leave(t)
	if t.pending, t.left = t.pending[taken:], t.left-tokens; t.left > 0 {
		l.join(t)
	}
	return true
}

// finish tells each job of a batch how it went.
func (l *lanes[K, T]) finish(b *batch[K, T], err error) {
	if b.bulk {
		l.bulkRunning--
	}
	for _, s := range b.shares {
		if err != nil {
			l.drop(s.ticket, err)
			continue
		}
		s.ticket.done += s.tokens
		s.ticket.notify()
	}
}

// drop ends a job with an error.
func (l *lanes[K, T]) drop(t *ticket[K, T], err error) {
	if t.place != nil {
		l.leave(t)
	}
	t.err = cmp.Or(t.err, err)
	t.notify()
}

func (l *lanes[K, T]) dropAll(err error) {
	for _, lane := range []*lane{&l.online, &l.bulk} {
		for t := l.front(lane); t != nil; t = l.front(lane) {
			l.drop(t, err)
		}
	}
}

func (l *lanes[K, T]) join(t *ticket[K, T]) {
	lane := l.laneOf(t)
	t.place, t.since = lane.line.PushBack(t), time.Now()
	lane.waiting, lane.held = lane.waiting+t.left, lane.held+l.charge(t)
}

func (l *lanes[K, T]) leave(t *ticket[K, T]) {
	lane := l.laneOf(t)
	lane.line.Remove(t.place)
	t.place = nil
	lane.waiting, lane.held = lane.waiting-t.left, lane.held-l.charge(t)
}

func (l *lanes[K, T]) laneOf(t *ticket[K, T]) *lane {
	if t.bulk {
		return &l.bulk
	}
	return &l.online
}

func (l *lanes[K, T]) charge(t *ticket[K, T]) int {
	if t.bulk {
		return min(t.left, l.piece())
	}
	return t.left
}
