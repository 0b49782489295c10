package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"
)

// Load is an open loop, with a Rate, or a closed one, with Clients.
type Load struct {
	Rate    float64 `json:"rate,omitzero"`    // requests a second, which arrive as in a Poisson process whatever the server does
	Clients int     `json:"clients,omitzero"` // each sends its next request when it has the last reply
}

// Check refuses a load that could not be run.
func (l Load) Check() error {
	if l.Rate > 0 && l.Rate <= 1e6 || l.Clients > 0 && l.Clients <= maxUnderWay {
		return nil
	}
	return fmt.Errorf("a rate must be above 0 and at most a million, and clients from 1 to %d", maxUnderWay)
}

func (l Load) String() string {
	if l.Rate > 0 {
		return fmt.Sprintf("%.4g a second", l.Rate)
	}
	return fmt.Sprint(l.Clients, " at once")
}

// maxUnderWay ends an open loop that has overrun its server, before the client runs out of sockets.
const maxUnderWay = 10_000

var errOverrun = errors.New("too many requests are under way")

// Drive calls request whenever one is due, until ctx ends or a call fails, and then waits for those under way.
// The seed sets the arrivals of an open loop.
func (l Load) Drive(ctx context.Context, seed uint64, request func(due time.Time) error) error {
	senders, ctx := errgroup.WithContext(ctx)
	senders.SetLimit(max(maxUnderWay, l.Clients))
	for range l.Clients {
		senders.Go(func() (err error) {
			for err == nil && ctx.Err() == nil {
				err = request(time.Now())
			}
			return err
		})
	}
	if l.Rate > 0 {
		senders.Go(func() error {
			return l.arrive(ctx, seed, func(due time.Time) bool { return senders.TryGo(func() error { return request(due) }) })
		})
	}
	return senders.Wait()
}

func (l Load) arrive(ctx context.Context, seed uint64, start func(due time.Time) bool) error {
	rng, timer := rand.New(rand.NewPCG(seed, 1)), time.NewTimer(0)
	for due := time.Now(); ; {
		due = due.Add(time.Duration(rng.ExpFloat64() / l.Rate * float64(time.Second)))
		timer.Reset(time.Until(due))
		select {
		case <-ctx.Done():
			return nil
		case <-timer.C:
		}
		if !start(due) {
			return errOverrun
		}
	}
}
