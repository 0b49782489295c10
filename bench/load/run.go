package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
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

// Schedule says how long a load runs. After one window to warm up, it goes on until the median latencies of three
// windows in a row agree, or for MaxWindows. The last three are reported.
type Schedule struct {
	Window     time.Duration
	MaxWindows int
	hopeless   time.Duration // if set, a window with a median above it ends the run
}

const (
	reportedWindows = 3
	tolerance       = 0.1 // of each median, from their mean
	// maxUnderWay ends an open loop that has overrun its server, before the client runs out of sockets.
	maxUnderWay = 10_000
)

// Check sends one request, to find a wrong address or body before a long run.
func (c *Client) Check(ctx context.Context) error {
	body, err := c.Requests.next()
	if err != nil {
		return err
	}
	return c.send(ctx, body, time.Now()).failure
}

// run is one load under way.
type run struct {
	*Client
	senders  *errgroup.Group
	stopping context.Context // ends when no more is to be sent

	mu      sync.Mutex
	samples []sample // in the order of their replies
}

var errOverrun = errors.New("too many requests are under way")

// Run puts one load on the server, and waits for every reply.
func (c *Client) Run(ctx context.Context, load Load, schedule Schedule) (Measurement, error) {
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	r := &run{Client: c}
	r.senders, r.stopping = errgroup.WithContext(stopping)
	r.senders.SetLimit(max(maxUnderWay, load.Clients))
	start := time.Now()
	if load.Rate > 0 {
		r.senders.Go(func() error { return r.arrive(ctx, load.Rate) })
	}
	for range load.Clients {
		r.senders.Go(func() (err error) {
			for err == nil && r.stopping.Err() == nil {
				err = r.request(ctx, time.Now())
			}
			return err
		})
	}

	windows, stable := r.watch(start, schedule)
	stop()
	to := time.Now()
	if err := errors.Join(r.senders.Wait(), context.Cause(ctx)); err != nil && !errors.Is(err, errOverrun) {
		return Measurement{}, err
	}
	from := start.Add(time.Duration(max(windows-reportedWindows, min(windows-1, 1), 0)) * schedule.Window)
	m := measure(r.samples, from, to, c.Requests.Batch)
	m.Load, m.Stable = load, stable
	return m, nil
}

func (r *run) arrive(ctx context.Context, rate float64) error {
	rng, timer := rand.New(rand.NewPCG(r.Requests.Seed, 1)), time.NewTimer(0)
	for due := time.Now(); ; {
		due = due.Add(time.Duration(rng.ExpFloat64() / rate * float64(time.Second)))
		timer.Reset(time.Until(due))
		select {
		case <-r.stopping.Done():
			return nil
		case <-timer.C:
		}
		if due := due; !r.senders.TryGo(func() error { return r.request(ctx, due) }) {
			return errOverrun
		}
	}
}

func (r *run) request(ctx context.Context, due time.Time) error {
	body, err := r.Requests.next()
	if err != nil {
		return err
	}
	s := r.send(ctx, body, due)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.samples = append(r.samples, s)
	return nil
}

// watch returns once the run has gone on for long enough, with the number of its whole windows.
func (r *run) watch(start time.Time, schedule Schedule) (windows int, stable bool) {
	var medians []time.Duration
	for seen := 0; len(medians) <= max(schedule.MaxWindows, reportedWindows); {
		select {
		case <-r.stopping.Done():
			return len(medians), false
		case <-time.After(time.Until(start.Add(time.Duration(len(medians)+1) * schedule.Window))):
		}
		r.mu.Lock()
		window := r.samples[seen:]
		r.mu.Unlock()
		seen, medians = seen+len(window), append(medians, medianLatency(window))
		if schedule.hopeless > 0 && len(medians) > 1 && medians[len(medians)-1] > schedule.hopeless {
			break
		}
		if len(medians) > reportedWindows && agree(medians[len(medians)-reportedWindows:]) {
			return len(medians), true
		}
	}
	return len(medians), false
}

// medianLatency is 0 if nothing succeeded.
func medianLatency(samples []sample) time.Duration {
	var latencies []time.Duration
	for _, s := range samples {
		if s.succeeded() {
			latencies = append(latencies, s.latency())
		}
	}
	if slices.Sort(latencies); len(latencies) == 0 {
		return 0
	}
	return latencies[len(latencies)/2]
}

func agree(medians []time.Duration) bool {
	var mean float64
	for _, median := range medians {
		mean += float64(median) / float64(len(medians))
	}
	return mean > 0 && float64(slices.Min(medians)) >= (1-tolerance)*mean && float64(slices.Max(medians)) <= (1+tolerance)*mean
}
