// Package load measures a server's latency and throughput.
package load

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

// Client sends requests to one route.
type Client struct {
	URL      string
	Header   http.Header
	Requests *Requests
	http     *http.Client
}

// NewClient returns one that keeps a connection for each request under way, and gives up on a request after timeout.
func NewClient(url string, header http.Header, requests *Requests, timeout time.Duration) *Client {
	transport := &http.Transport{MaxIdleConnsPerHost: maxUnderWay, DisableCompression: true}
	return &Client{url, header, requests, &http.Client{Transport: transport, Timeout: timeout}}
}

// Close drops the connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// sample is one request.
type sample struct {
	due, answered time.Time
	refused       bool               // with 429
	failure       error              // any other
	stages        map[string]float64 // milliseconds, from Server-Timing
}

func (s sample) succeeded() bool { return !s.refused && s.failure == nil }

// latency counts from when the request was due. Counting from when it was sent would hide a stall of the client's,
// or in a closed loop of the server's.
func (s sample) latency() time.Duration { return s.answered.Sub(s.due) }

func (c *Client) send(ctx context.Context, body []byte, due time.Time) sample {
	s := sample{due: due}
	s.failure = c.exchange(ctx, body, &s)
	s.answered = time.Now()
	return s
}

var serverTiming = regexp.MustCompile(`([\w-]+);[^,]*?dur=([0-9.]+)`)

func (c *Client) exchange(ctx context.Context, body []byte, s *sample) error {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = c.Header
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if s.refused = response.StatusCode == http.StatusTooManyRequests; response.StatusCode/100 != 2 && !s.refused {
		start, _ := io.ReadAll(io.LimitReader(response.Body, 300))
		return fmt.Errorf("status %d: %q", response.StatusCode, start)
	}
	s.stages = map[string]float64{}
	for _, stage := range serverTiming.FindAllStringSubmatch(response.Header.Get("Server-Timing"), -1) {
		s.stages[stage[1]], _ = strconv.ParseFloat(stage[2], 64)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}
