package main

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/valyala/fasthttp"
	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke"
)

// load is a closed loop: each client sends its next request when it has the last reply.
type load struct {
	clients, texts int
	format         string
	period         time.Duration
}

// result adds up over turns.
type result struct {
	tokens       int
	elapsed      time.Duration
	milliseconds []float64 // of each request
}

func (r result) rate() float64 { return float64(r.tokens) / r.elapsed.Seconds() }

// subject is a server under test.
type subject struct {
	url   string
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

func (s *subject) drive(l load, r *result) error {
	var mu sync.Mutex
	var clients errgroup.Group
	start := time.Now()
	for range l.clients {
		clients.Go(func() error {
			for sent := time.Now(); sent.Sub(start) < l.period; sent = time.Now() {
				var reply struct {
					Usage struct {
						Tokens int `json:"total_tokens"`
					} `json:"usage"`
				}
				if err := s.ask(s.next(l.texts), l.format, &reply); err != nil {
					return err
				}
				mu.Lock()
				r.tokens, r.milliseconds = r.tokens+reply.Usage.Tokens, append(r.milliseconds, time.Since(sent).Seconds()*1e3)
				mu.Unlock()
			}
			return nil
		})
	}
	err := clients.Wait()
	r.elapsed += time.Since(start)
	return err
}

func (s *subject) ask(texts []string, format string, reply any) error {
	request, response := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	defer fasthttp.ReleaseRequest(request)
	defer fasthttp.ReleaseResponse(response)
	request.Header.SetMethod(http.MethodPost)
	request.SetRequestURI(s.url)
	if err := json.MarshalWrite(request.BodyWriter(), map[string]any{"input": texts, "encoding_format": format, "truncate": true}); err != nil {
		return err
	}
	if err := fasthttp.Do(request, response); err != nil {
		return err
	}
	if response.StatusCode() != http.StatusOK {
		return fmt.Errorf("status %d: %s", response.StatusCode(), response.Body())
	}
	return json.Unmarshal(response.Body(), reply)
}
