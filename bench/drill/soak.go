package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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
	turns        = 18
	vanishing    = 0.1 // of the clients, besides the overload
	leastGoodput = 0.9
	mostGrowth   = 0.03
	slowestProbe = 100 // ms
)

// soak overloads a server in turns, with its capacity measured between them, since the speed of a shared machine
// drifts by as much as the bar allows. Capacity and goodput count requests of the mix's mean size, each second.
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
	fmt.Printf("%6s %8s %8s %7s %7s %8s %7s %7s %7s %9s\n", "time", "capacity", "goodput", "right", "429", "vanished", "failed", "p99 ms", "RSS MB", "probe ms")
	probes := send(ctx, load.Load{Rate: 10}, func() (float64, error) { return 0, s.probe(ctx, []string{"/healthz", "/readyz"}[rand.N(2)]) })
	var requests, probed counts
	var goodputs, memory []float64
	capacity, err := d.capacity(ctx, s, mix)
	capacities := []float64{capacity}
	for i := 0; i < turns && err == nil; i++ {
		var t turn
		t, err = d.overload(ctx, s, mix, stat.Mean(capacities, nil))
		requests, goodputs, memory = requests.plus(t.counts), append(goodputs, t.goodput), append(memory, t.memory...)
		now := probes.sofar()
		fmt.Printf("%6v %8.1f %8.1f %7d %7d %8d %7d %7.0f %7.0f %9.1f\n", (d.length / turns * time.Duration(i+1)).Round(time.Second), capacity, t.goodput,
			t.right, t.refused, t.vanished, t.failed, t.latency(0.99), load.Quantile(t.memory, 0.5), now.since(probed).latency(1))
		if probed = now; err == nil {
			capacity, err = d.capacity(ctx, s, mix)
			capacities = append(capacities, capacity)
		}
	}
	if err := errors.Join(err, probes.stop()); err != nil {
		return err
	}

	d.bar(requests.failed == 0 && requests.refused > 0, "%d right answers, %d refused with 429, %d clients vanished, and %d other outcomes",
		requests.right, requests.refused, requests.vanished, requests.failed)
	d.judgeGoodput(goodputs, capacities)
	d.judgeMemory(memory)
	d.bar(probes.failed+probes.refused == 0 && probes.latency(1) <= slowestProbe, "%d probes, and %d failed; p99 %.1f ms, and the slowest %.1f (at most %d)",
		probes.right, probes.failed+probes.refused, probes.latency(0.99), probes.latency(1), slowestProbe)
	return s.stop(ctx)
}

// capacity keeps the server busy with a closed loop, which cannot overload it. It times all the work
// from first to last, since a window would leave out large requests that are half done.
func (d *drill) capacity(ctx context.Context, s server, mix []question) (float64, error) {
	start, requests := time.Now(), send(ctx, load.Load{Clients: 32}, asking(mix, func(q question) error { return s.ask(ctx, q) }))
	pause(ctx, max(d.length/turns/10, 3*time.Second))
	if err := requests.stop(); err != nil {
		return 0, err
	}
	capacity := requests.work / time.Since(start).Seconds()
	if requests.failed > 0 || capacity == 0 {
		return 0, fmt.Errorf("below its capacity, the server failed %d requests and answered %d", requests.failed, requests.right)
	}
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

// turn is what came of one stretch of overload.
type turn struct {
	counts
	goodput float64   // until the last reply
	memory  []float64 // resident, each second
}

func (d *drill) overload(ctx context.Context, s server, mix []question, capacity float64) (t turn, err error) {
	start := time.Now()
	requests := send(ctx, load.Load{Rate: overload * capacity / (1 - vanishing)}, asking(mix, func(q question) error { return s.askOrVanish(ctx, q) }))
	for err == nil && ctx.Err() == nil && time.Since(start) < d.length/turns {
		pause(ctx, time.Second)
		var resident float64
		resident, err = s.residentMB()
		t.memory = append(t.memory, resident)
	}
	err = errors.Join(err, requests.stop())
	t.counts, t.goodput = requests.sofar(), requests.work/time.Since(start).Seconds()
	return t, err
}

// judgeGoodput holds the whole run, and each sixth of it, to the capacities before and after its turns.
func (d *drill) judgeGoodput(goodputs, capacities []float64) {
	share := func(from, to int) float64 {
		return stat.Mean(goodputs[from:to], nil) / stat.Mean(capacities[from:to+1], nil)
	}
	whole, worst := share(0, turns), math.Inf(1)
	for from := 0; from < turns; from += turns / 6 {
		worst = min(worst, share(from, from+turns/6))
	}
	d.bar(whole > leastGoodput, "goodput %.1f a second, which is %.3f of capacity (above %v)", stat.Mean(goodputs, nil), whole, leastGoodput)
	d.bar(worst > leastGoodput, "in the worst sixth of the run, %.3f (above %v)", worst, leastGoodput)
}

// judgeMemory takes the first third of the run for the warm-up.
func (d *drill) judgeMemory(memory []float64) {
	third := len(memory) / 3
	middle, last := load.Quantile(memory[third:2*third], 0.5), load.Quantile(memory[2*third:], 0.5)
	d.bar(last <= (1+mostGrowth)*middle, "median memory %.0f MB in the middle third and %.0f in the last, %+.1f%% (at most %v%%); the peak was %.0f",
		middle, last, 100*(last/middle-1), 100*mostGrowth, slices.Max(memory))
}
