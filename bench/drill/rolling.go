package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/evoke-nlp/evoke/bench/load"
)

// rolling restarts two replicas in turn, each at least once, while requests are always under way.
func (d *drill) rolling(ctx context.Context) (err error) {
	var replicas [2]server
	for i := range replicas {
		if replicas[i], err = d.serve(ctx, ""); err != nil {
			return err
		}
		defer func() { replicas[i].kill() }()
	}
	mix, err := d.prepare(ctx, replicas[0].address, routes, []int{1, 2, 4}, 2)
	if err != nil {
		return err
	}
	front := startProxy(ctx, replicas[0].address, replicas[1].address)
	defer front.close()

	requests := send(ctx, load.Load{Clients: 6}, asking(mix, func(q question) error { return front.ask(ctx, q) }))
	for start, turn := time.Now(), 0; err == nil && (turn < len(replicas) || time.Since(start) < d.length); turn++ {
		i := turn % len(replicas)
		if err = d.restart(ctx, &replicas[i]); err == nil {
			err = front.awaitTraffic(ctx, i)
		}
		fmt.Printf("replica %d is back, after %d right answers in all\n", i, requests.sofar().right)
	}
	if err := errors.Join(err, requests.stop()); err != nil {
		return err
	}
	lost := requests.failed + requests.refused
	d.bar(lost == 0, "%d right answers, and %d requests lost; the slowest took %.0f ms", requests.right, lost, requests.latency(1))
	return nil
}

func (d *drill) restart(ctx context.Context, replica *server) error {
	start := time.Now()
	err := replica.stop(ctx)
	d.bar(err == nil, "%.1f s after SIGTERM: %v", time.Since(start).Seconds(), replica.cmd.ProcessState)
	next, err := d.serve(ctx, replica.address)
	if err == nil {
		*replica = next
	}
	return err
}
