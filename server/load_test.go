package server_test

import (
	"context"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/server"
)

const (
	embed      = "POST /v1/embeddings"
	fourTokens = `{"input":"a a"}`
)

// stall keeps the worker busy until release is called.
func (h *harness) stall(t *testing.T) (release func()) {
	t.Helper()
	h.gate.Lock()
	first := h.later(t.Context())
	<-h.ran
	release = sync.OnceFunc(func() {
		h.gate.Unlock()
		decode[any](t, <-first, http.StatusOK)
	})
	return release
}

func (h *harness) later(ctx context.Context) <-chan reply {
	result := make(chan reply, 1)
	go func() { result <- h.send(ctx, embed, fourTokens) }()
	return result
}

func TestFullQueueGives429AndProbesStillAnswer(t *testing.T) {
	h := start(t, evoke.Options{QueueTime: time.Nanosecond})
	release := h.stall(t)
	defer release()
	queued := h.later(t.Context())
	h.awaitWaiting(t, 4)

	refused := h.send(t.Context(), embed, fourTokens)
	if got := decode[failure](t, refused, http.StatusTooManyRequests); got.Error.Code != "overloaded" || refused.header.Get("Retry-After") == "" {
		t.Errorf("got %+v", refused)
	}
	h.expect(t, embed, `{"input":[""]}`, 429, "the queue is full") // so its texts were not even looked at
	decode[any](t, h.send(t.Context(), "GET /healthz", ""), http.StatusOK)
	release()
	decode[any](t, <-queued, http.StatusOK)
}

func TestTheServersOwnDeadlineIs504(t *testing.T) {
	h := startWith(t, server.Options{Timeout: time.Nanosecond})
	h.expect(t, embed, fourTokens, 504, "deadline_exceeded", "Request-Timeout", "1e300")
}

func TestAbandonedRequestsAreDropped(t *testing.T) {
	h := start(t, evoke.Options{})
	release := h.stall(t)
	defer release()

	decode[failure](t, h.send(t.Context(), embed, fourTokens, "Request-Timeout", "0.05"), http.StatusRequestTimeout)
	ctx, hangUp := context.WithCancel(t.Context())
	gone := h.later(ctx)
	h.awaitWaiting(t, 4)
	hangUp()
	<-gone
	h.awaitWaiting(t, 0)

	release()
	decode[any](t, h.send(t.Context(), embed, `{"input":"a"}`), http.StatusOK)
	if next := <-h.ran; next.Tokens != 3 {
		t.Errorf("the next batch had %d tokens, not just the last request's 3", next.Tokens)
	}
}
