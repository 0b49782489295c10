package load

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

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
	stopping context.Context // ends when no more is to be sent

	mu      sync.Mutex
	samples []sample // in the order of their replies
}

// Run puts one load on the server, and waits for every reply.
func (c *Client) Run(ctx context.Context, load Load, schedule Schedule) (Measurement, error) {
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	r, start := &run{Client: c, stopping: stopping}, time.Now()
	var sender errgroup.Group
	sender.Go(func() error {
		defer stop()
		return load.Drive(stopping, c.Requests.Seed, func(due time.Time) error { return r.request(ctx, due) })
	})

	windows, stable := r.watch(start, schedule)
	stop()
	to := time.Now()
	if err := errors.Join(sender.Wait(), context.Cause(ctx)); err != nil && !errors.Is(err, errOverrun) {
		return Measurement{}, err
	}
	from := start.Add(time.Duration(max(windows-reportedWindows, min(windows-1, 1), 0)) * schedule.Window)
	m := measure(r.samples, from, to, c.Requests.Batch)
	m.Load, m.Stable = load, stable
	return m, nil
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
	return Quantile(latencies, 0.5)
}

func agree(medians []time.Duration) bool {
	var mean float64
	for _, median := range medians {
		mean += float64(median) / float64(len(medians))
	}
	return mean > 0 && float64(slices.Min(medians)) >= (1-tolerance)*mean && float64(slices.Max(medians)) <= (1+tolerance)*mean
}
