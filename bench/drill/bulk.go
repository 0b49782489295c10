package main

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"path/filepath"
	"time"

	"github.com/evoke-nlp/evoke/bench/load"
)

const (
	lightRate    = 20   // sentences a second, about a tenth of what two cores analyse
	bulkRate     = 2500 // words of a job for each second of its phase, which is about what one core embeds
	mostSlowdown = 3
)

// bulk measures a light load in three phases: idle, beside a build, and beside an induction. Each job
// runs to its end, since clustering and writing do not go through the queue.
func (d *drill) bulk(ctx context.Context) error {
	phase := d.length / 3
	texts, err := d.documents(int(bulkRate * phase.Seconds()))
	if err != nil {
		return err
	}
	s, err := d.serve(ctx, "", "--inventories", filepath.Join(d.work, "inventories"))
	if err != nil {
		return err
	}
	defer s.kill()
	mix, err := d.prepare(ctx, s.address, []route{analyze}, []int{1}, 200)
	if err != nil {
		return err
	}

	var p99 []float64
	jobs := []struct {
		name string
		run  func() error
	}{
		{"idle", func() error { pause(ctx, phase); return nil }},
		{"build", func() error {
			return s.perform(ctx, http.MethodPost, "/v1/inventories", object{"name": rand.Text(), "texts": texts})
		}},
		{"induce", func() error { return s.perform(ctx, http.MethodPost, "/v1/induce", object{"texts": texts}) }},
	}
	for _, job := range jobs {
		start, requests := time.Now(), send(ctx, load.Load{Rate: lightRate}, asking(mix, func(q question) error { return s.ask(ctx, q) }))
		for err == nil && ctx.Err() == nil && time.Since(start) < phase/2 { // a fast machine runs it again
			err = job.run()
		}
		if err := errors.Join(err, requests.stop()); err != nil {
			return err
		}
		p99 = append(p99, requests.latency(0.99))
		d.bar(requests.right > 0 && requests.refused+requests.failed == 0, "%-7s %4.0f s, %d right answers and %d others; p50 %.1f ms, p99 %.1f, the slowest %.1f",
			job.name, time.Since(start).Seconds(), requests.right, requests.refused+requests.failed, requests.latency(0.5), requests.latency(0.99), requests.latency(1))
	}
	for i := 1; i < len(jobs); i++ {
		d.bar(p99[i] <= mostSlowdown*p99[0], "%-7s p99 is %.2f times that when idle (at most %d)", jobs[i].name, p99[i]/p99[0], mostSlowdown)
	}
	return s.stop(ctx)
}
