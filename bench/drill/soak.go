package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/evoke-nlp/evoke/bench/load"
)

const (
	overload     = 2
	vanishing    = 0.1 // of the clients, besides the overload
	leastGoodput = 0.9
	mostGrowth   = 0.03
	slowestProbe = 100 // ms
)

// soak overloads a server. Capacity and goodput count requests of the mix's mean size, each second.
func (d *drill) soak(ctx context.Context) error {
	runtime.GOMAXPROCS(1) // idle threads that look for work would take time from the server
	debug.SetGCPercent(400)
	s, err := d.serve(ctx, "")
	if err != nil {
		return err
	}
	defer s.kill()
	mix, err := d.prepare(ctx, s.address, routes, []int{1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 8, 32}, 3)
	if err != nil {
		return err
	}
	before, err := d.capacity(ctx, s, mix)
	if err != nil {
		return err
	}

	requests := send(ctx, load.Load{Rate: overload * before / (1 - vanishing)}, asking(mix, func(q question) error { return s.askOrVanish(ctx, q) }))
	probes := send(ctx, load.Load{Rate: 10}, func() (float64, error) { return 0, s.probe(ctx, []string{"/healthz", "/readyz"}[rand.N(2)]) })
	goodput, memory, err := d.watch(ctx, s, requests, probes)
	if err := errors.Join(err, probes.stop(), requests.stop()); err != nil {
		return err
	}
	after, err := d.capacity(ctx, s, mix)
	if err != nil {
		return err
	}

	d.bar(requests.failed == 0 && requests.refused > 0, "%d right answers, %d refused with 429, %d clients vanished, and %d other outcomes",
		requests.right, requests.refused, requests.vanished, requests.failed)
	d.judgeGoodput(goodput, before, after)
	d.judgeMemory(memory)
	d.bar(probes.failed+probes.refused == 0 && probes.latency(1) <= slowestProbe, "%d probes, and %d failed; p99 %.1f ms, and the slowest %.1f (at most %d)",
		probes.right, probes.failed+probes.refused, probes.latency(0.99), probes.latency(1), slowestProbe)
	return s.stop(ctx)
}

// capacity keeps the server busy with a closed loop, which cannot overload it. It times all the work
// from first to last, since a window would leave out large requests that are half done.
func (d *drill) capacity(ctx context.Context, s server, mix []question) (float64, error) {
	start, requests := time.Now(), send(ctx, load.Load{Clients: 32}, asking(mix, func(q question) error { return s.ask(ctx, q) }))
	pause(ctx, max(d.length/20, 10*time.Second))
	if err := requests.stop(); err != nil {
		return 0, err
	}
	capacity := requests.work / time.Since(start).Seconds()
	if requests.failed > 0 || capacity == 0 {
		return 0, fmt.Errorf("below its capacity, the server failed %d requests and answered %d", requests.failed, requests.right)
	}
	fmt.Printf("capacity: %.1f a second\n", capacity)
	return capacity, nil
}

// askOrVanish is a client that may leave within a second, as it sends or as it waits.
func (a address) askOrVanish(ctx context.Context, q question) error {
	switch chance, stay := rand.Float64(), rand.N(time.Second); {
	case chance < vanishing/2:
		return cmp.Or(a.abandonUpload(ctx, q, stay), errVanished)
	case chance < vanishing:
		ctx, cancel := context.WithTimeout(ctx, stay)
		defer cancel()
		if err := a.ask(ctx, q); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return errVanished
	}
	return a.ask(ctx, q)
}

// watch returns the goodput and the resident memory of each second, and prints a line a minute.
func (d *drill) watch(ctx context.Context, s server, requests, probes *traffic) (goodput, memory []float64, err error) {
	const format = "%8v %9.1f %8d %8d %9d %7d %8.0f %8.0f %9.1f\n"
	fmt.Printf("%8s %9s %8s %8s %9s %7s %8s %8s %9s\n", "time", "goodput", "right", "429", "vanished", "failed", "p99 ms", "RSS MB", "probe ms")
	seconds := max(int(d.length.Seconds()), stretches)
	period := min(60, seconds/stretches)
	var lastSecond, lastLine, lastProbes counts
	for start, second := time.Now(), 1; second <= seconds && ctx.Err() == nil; second++ {
		pause(ctx, time.Until(start.Add(time.Duration(second)*time.Second)))
		resident, err := s.residentMB()
		if err != nil {
			return nil, nil, err
		}
		now := requests.sofar()
		goodput, memory, lastSecond = append(goodput, now.work-lastSecond.work), append(memory, resident), now
		if second%period == 0 {
			c, probed := now.since(lastLine), probes.sofar()
			fmt.Printf(format, time.Duration(second)*time.Second, c.work/float64(period), c.right, c.refused, c.vanished, c.failed,
				c.latency(0.99), resident, probed.since(lastProbes).latency(1))
			lastLine, lastProbes = now, probed
		}
	}
	return goodput, memory, nil
}

// stretches are the parts of a run that must each keep up.
const stretches = 6

// judgeGoodput allows for a machine whose speed drifts: a stretch is held to the lower of the two capacities.
func (d *drill) judgeGoodput(goodput []float64, before, after float64) {
	mean, length := stat.Mean(goodput, nil), len(goodput)/stretches
	var means []float64
	for i := range stretches {
		means = append(means, stat.Mean(goodput[i*length:][:length], nil))
	}
	whole, worst := mean/((before+after)/2), slices.Min(means)/min(before, after)
	d.bar(whole > leastGoodput, "goodput %.1f a second, which is %.3f of the mean of capacities %.1f and %.1f (above %v)", mean, whole, before, after, leastGoodput)
	d.bar(worst > leastGoodput, "in the worst sixth of the run, %.3f of the lower capacity (above %v)", worst, leastGoodput)
}

// judgeMemory takes the first third of the run for the warm-up.
func (d *drill) judgeMemory(memory []float64) {
	third := len(memory) / 3
	middle, last := load.Quantile(memory[third:2*third], 0.5), load.Quantile(memory[2*third:], 0.5)
	d.bar(last <= (1+mostGrowth)*middle, "median memory %.0f MB in the middle third and %.0f in the last, %+.1f%% (at most %v%%); the peak was %.0f",
		middle, last, 100*(last/middle-1), 100*mostGrowth, slices.Max(memory))
}
