package server_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/server"
)

func TestAnInterruptSkipsTheDelayAndFinishesAcceptedRequests(t *testing.T) {
	h := startWith(t, server.Options{DrainDelay: time.Hour})
	release := h.stall(t)
	defer release()
	queued := h.later(t.Context())
	h.awaitWaiting(t, 4)
	idle, halfSent := h.dial(t, head("GET /readyz", 0)), h.dial(t, head("GET /readyz", 0)+head(embed, len(fourTokens)))
	idle.expect(t, 200, "ok")
	halfSent.expect(t, 200, "ok")

	h.stop()
	idle.expectEnd(t)
	release()
	decode[any](t, <-queued, http.StatusOK)
	halfSent.say(t, fourTokens)
	halfSent.expect(t, 200, "embedding")
	<-h.served
}

func TestAfterSIGTERMItIsUnreadyAndServesOnAndSendsClientsAway(t *testing.T) {
	h := startWith(t, server.Options{DrainDelay: 3 * time.Second})
	kept := h.dial(t, head("GET /readyz", 0))
	if kept.expect(t, 200, "ok") {
		t.Error("the connection was not kept alive")
	}
	h.terminate()
	h.awaitStatus(t, "GET /readyz", "", http.StatusServiceUnavailable)
	h.expect(t, "GET /healthz", "", 200, "ok")
	h.expect(t, embed, fourTokens, 200, "embedding")
	if kept.say(t, head(embed, len(fourTokens))+fourTokens); !kept.expect(t, 200, "embedding") {
		t.Error("the client was not told to close")
	}
}

func TestSIGTERMLetsAJobFinish(t *testing.T) {
	h := startWith(t, server.Options{DrainTimeout: time.Hour})
	h.gate.Lock()
	release := sync.OnceFunc(h.gate.Unlock)
	defer release()
	h.expect(t, "POST /v1/inventories", buildLabelled, 202, "build")
	<-h.ran
	h.terminate()
	h.awaitStatus(t, "GET /readyz", "", 0)
	release()
	<-h.served
	_, err := os.Stat(filepath.Join(h.inventories, "my verbs.evoke"))
	testkit.Must(t, err)
}

func TestWhatOutlastsTheDrainGets503(t *testing.T) {
	h := startWith(t, server.Options{DrainTimeout: time.Millisecond})
	h.gate.Lock()
	defer h.gate.Unlock()
	stalled, silent := h.later(t.Context()), h.dial(t, head(embed, 100))
	<-h.ran
	h.terminate()
	if got := decode[failure](t, <-stalled, http.StatusServiceUnavailable); got.Error.Code != "shutting_down" {
		t.Errorf("got %+v", got)
	}
	silent.expectEnd(t)
	<-h.served
}

func TestAStuckBatchFailsLivenessAndEndsTheServer(t *testing.T) {
	h := start(t, evoke.Options{BatchTimeout: 3 * time.Second})
	h.gate.Lock()
	defer h.gate.Unlock()
	probe, stuck := h.dial(t, "GET /healthz HTTP/1.1\r\n"), h.later(t.Context())
	if got := decode[failure](t, <-stuck, http.StatusServiceUnavailable); got.Error.Code != "broken" {
		t.Errorf("got %+v", got)
	}
	probe.say(t, "Host: localhost\r\n\r\n")
	probe.expect(t, 503, "broken")
	<-h.served
	testkit.MustFail(t, h.err, "a batch has run for more than 3s")
	if err := h.engine.Close(); !errors.Is(err, evoke.ErrBroken) {
		t.Errorf("closing gave %v", err)
	}
}
