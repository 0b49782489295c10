package main

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/bench/benchkit"
	"github.com/evoke-nlp/evoke/bench/load"
)

// turn is a closed loop on one server.
type turn struct {
	clients, texts int
	format         string
	period         time.Duration
}

// result adds up over turns.
type result struct {
	tokens    int
	elapsed   time.Duration
	latencies []time.Duration
}

func (r result) rate() float64 { return float64(r.tokens) / r.elapsed.Seconds() }

// subject is a server under test.
type subject struct {
	benchkit.Server
	info  evoke.Info
	texts []string
	sent  atomic.Int64
}

// next strides through the texts, so that a request's texts are not neighbours in the file.
func (s *subject) next(n int) []string {
	const stride = 7919
	texts := make([]string, n)
	for i := range texts {
		texts[i] = s.texts[s.sent.Add(1)*stride%int64(len(s.texts))]
	}
	return texts
}

func (r result) milliseconds(quantile float64) float64 {
	return load.Quantile(r.latencies, quantile).Seconds() * 1e3
}

func (s *subject) drive(ctx context.Context, t turn, r *result) error {
	defer func(start time.Time) { r.elapsed += time.Since(start) }(time.Now())
	ctx, cancel := context.WithTimeout(ctx, t.period)
	defer cancel()
	var mu sync.Mutex
	return load.Load{Clients: t.clients}.Drive(ctx, 0, func(sent time.Time) error {
		var reply struct {
			Usage struct {
				Tokens int `json:"total_tokens"`
			} `json:"usage"`
		}
		err := s.ask(s.next(t.texts), t.format, &reply)
		mu.Lock()
		defer mu.Unlock()
		r.tokens, r.latencies = r.tokens+reply.Usage.Tokens, append(r.latencies, time.Since(sent))
		return err
	})
}

func (s *subject) ask(texts []string, format string, reply any) error {
	return s.Post("/v1/embeddings", map[string]any{"input": texts, "encoding_format": format, "truncate": true}, reply)
}
