package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke/bench/load"
)

// counts are what became of some requests.
type counts struct {
	right, refused, vanished, failed int
	work                             float64         // of those that were right
	latencies                        []time.Duration // likewise
}

// tally is safe for concurrent use.
type tally struct {
	mu sync.Mutex
	counts
}

var errVanished = errors.New("the client left")

// record counts an outcome, and prints the first few failures.
func (t *tally) record(due time.Time, work float64, err error) {
	const mostPrinted = 5
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case err == nil:
		t.right, t.work, t.latencies = t.right+1, t.work+work, append(t.latencies, time.Since(due))
	case errors.Is(err, errRefused):
		t.refused++
	case errors.Is(err, errVanished):
		t.vanished++
	default:
		if t.failed++; t.failed <= mostPrinted {
			fmt.Println("failure:", err)
		}
	}
}

func (t *tally) sofar() counts {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.counts
}

func (c counts) plus(more counts) counts {
	return counts{
		c.right + more.right, c.refused + more.refused, c.vanished + more.vanished, c.failed + more.failed,
		c.work + more.work, append(c.latencies, more.latencies...),
	}
}

// since returns what came after an earlier count.
func (c counts) since(earlier counts) counts {
	return counts{
		c.right - earlier.right, c.refused - earlier.refused, c.vanished - earlier.vanished, c.failed - earlier.failed,
		c.work - earlier.work, c.latencies[earlier.right:],
	}
}

// latency is in milliseconds.
func (c counts) latency(quantile float64) float64 {
	return load.Quantile(c.latencies, quantile).Seconds() * 1000
}

// traffic is a load in the background.
type traffic struct {
	tally
	// stop ends the load, and waits for every reply.
	stop func() error
}

// send starts a load. Its request returns the work that it asked for, and its outcome.
func send(ctx context.Context, l load.Load, request func() (work float64, err error)) *traffic {
	sending, cancel := context.WithCancel(ctx)
	var driver errgroup.Group
	t := &traffic{stop: func() error {
		cancel()
		return cmp.Or(driver.Wait(), context.Cause(ctx))
	}}
	driver.Go(func() error {
		return l.Drive(sending, 0, func(due time.Time) error {
			work, err := request()
			t.record(due, work, err)
			return nil
		})
	})
	return t
}

// asking returns a request for send, which takes the questions of a mix in turn, in a fixed shuffle.
func asking(mix []question, ask func(question) error) func() (float64, error) {
	order := rand.New(rand.NewPCG(0, 0)).Perm(len(mix))
	var asked atomic.Int64
	return func() (float64, error) {
		q := mix[order[int(asked.Add(1))%len(mix)]]
		return q.work, ask(q)
	}
}
