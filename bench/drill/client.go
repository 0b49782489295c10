package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
)

// patience is how long a reply, or a server's exit, may take before it counts as a hang.
const patience = 2 * time.Minute

// address is the host and port of a server.
type address string

var (
	callers = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 4096, IdleConnTimeout: 2 * time.Second, DisableCompression: true}}
	// A kubelet connects anew for each probe.
	kubelet = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 5 * time.Second}

	errRefused = errors.New("refused with 429")
)

// exchange returns the body of a reply of 2xx.
func (a address) exchange(ctx context.Context, client *http.Client, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+string(a)+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	switch {
	case response.StatusCode == http.StatusTooManyRequests:
		return nil, errRefused
	case response.StatusCode/100 != 2:
		return nil, fmt.Errorf("%s: status %d: %.300s", path, response.StatusCode, reply)
	}
	return reply, err
}

func (a address) probe(ctx context.Context, path string) error {
	_, err := a.exchange(ctx, kubelet, http.MethodGet, path, nil)
	return err
}

type object = map[string]any

// call sends a request, unless it is nil, as JSON.
func (a address) call(ctx context.Context, method, path string, request object, reply any) (err error) {
	var body []byte
	if request != nil {
		body, err = json.Marshal(request)
	}
	if err == nil {
		body, err = a.exchange(ctx, callers, method, path, body)
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(body, reply)
}

// perform makes a call, and if that starts a job, waits until it is done.
func (a address) perform(ctx context.Context, method, path string, request object) error {
	var job struct {
		ID    string `json:"id"`
		State string `json:"state"`
		Error any    `json:"error"`
	}
	start, err := time.Now(), a.call(ctx, method, path, request, &job)
	for err == nil && (job.State == "waiting" || job.State == "running") {
		pause(ctx, min(time.Since(start)/4, time.Second))
		err = a.call(ctx, http.MethodGet, "/v1/jobs/"+job.ID, nil, &job)
	}
	if err == nil && job.State != "" && job.State != "done" {
		return fmt.Errorf("%s: the job is %s: %v", path, job.State, job.Error)
	}
	return err
}

// abandonUpload sends half of a request, and hangs up after a while.
func (a address) abandonUpload(ctx context.Context, q question, after time.Duration) error {
	conn, err := net.Dial("tcp", string(a))
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s",
		q.path, a, len(q.body), q.body[:len(q.body)/2])
	pause(ctx, after)
	return err
}
