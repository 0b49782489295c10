package server_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/server"
)

const largestBody = 64 << 20

// preamble is enough of a body for the server to decide on it.
var preamble = strings.Repeat(" ", 8<<10)

func inputs(count int) string { return `{"input":[` + strings.Repeat(`"a",`, count-1) + `"a"]}` }

func allocated() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.TotalAlloc
}

func TestLargeBodiesTakeTurnsAndAreRefusedUnread(t *testing.T) {
	h := startWith(t, server.Options{RequestMemory: 4 * largestBody})
	large := fourTokens + strings.Repeat(" ", largestBody-len(fourTokens))
	before := allocated()
	first := h.dial(t, head(embed, largestBody)+preamble)
	testkit.Await(t, "the first has room", func() bool { return allocated()-before > largestBody })

	before = allocated()
	for range 50 {
		h.dial(t, head(embed, largestBody)+preamble).expect(t, 429, "memory")
		h.dial(t, head(embed, largestBody+1)+preamble).expect(t, 413, "the body is above the limit")
	}
	if spent := allocated() - before; spent > largestBody {
		t.Errorf("the refusals took %d bytes", spent)
	}
	decode[failure](t, h.send(t.Context(), embed, large), http.StatusTooManyRequests) // to a client that sends it all
	h.expect(t, embed, fourTokens, 200, "embedding")

	testkit.Must(t, first.Close())
	h.awaitStatus(t, embed, large, http.StatusOK)
}

func TestAReplyThatWouldBeLargeClaimsItsMemoryFirst(t *testing.T) {
	h := startWith(t, server.Options{RequestMemory: 8 << 20})
	h.gate.Lock()
	first := make(chan reply)
	go func() { first <- h.send(t.Context(), embed, inputs(5000)) }()
	<-h.ran
	h.expect(t, embed, inputs(5000), 429, "memory") // whose body alone would fit
	h.gate.Unlock()
	decode[any](t, <-first, http.StatusOK)
	h.awaitStatus(t, embed, inputs(5000), http.StatusOK)
}

func TestALongTextClaimsWhatTheTokeniserWillTake(t *testing.T) {
	h := startWith(t, server.Options{RequestMemory: 32 << 20})
	release := h.stall(t)
	defer release()
	long, first := `{"truncate":true,"input":"`+strings.Repeat("a.", 20_000)+`"}`, make(chan reply)
	go func() { first <- h.send(t.Context(), embed, long) }()
	h.awaitWaiting(t, 128)
	h.expect(t, embed, long, 429, "memory")
	release()
	decode[any](t, <-first, http.StatusOK)
}

func TestChunkedBodiesAreReadUpToTheLimit(t *testing.T) {
	h := start(t, evoke.Options{})
	const start = embed + " HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
	chunk := func(content string) string { return fmt.Sprintf("%x\r\n%s\r\n", len(content), content) }
	mebibyte := chunk(strings.Repeat(" ", 1<<20))

	s := h.dial(t, start+chunk(fourTokens[:5])+chunk(fourTokens[5:])+mebibyte+chunk(""))
	s.expect(t, 200, "embedding")
	s.say(t, start+"nonsense\r\n")
	s.expect(t, 400, "malformed")
	h.dial(t, start+strings.Repeat(mebibyte, 65)).expect(t, 413, "the body is above the limit")
}

func TestAnUnreadBodyIsNeverTakenForARequest(t *testing.T) {
	h := startWith(t, server.Options{APIKey: "secret"})
	body := preamble + head("GET /healthz", 0)
	for route, status := range map[string]int{embed: 401, "PROPFIND /": 405, "GET /readyz": 200, "GET /": 200} {
		s := h.dial(t, head(route, len(body))+body)
		s.expect(t, status, "")
		s.expectEnd(t)
	}
}

func TestSlowClientsAreCutOff(t *testing.T) {
	h := startWith(t, server.Options{ClientTimeout: time.Second})
	for _, s := range []socket{h.dial(t, "GET /v1/in"), h.dial(t, head(embed, 100)+"{"), h.dial(t, head(embed, 1<<20)+preamble)} {
		s.expect(t, 408, "request_timeout")
	}
}

func TestAClientThatNeverReadsLosesItsReply(t *testing.T) {
	h := startWith(t, server.Options{ClientTimeout: time.Second})
	const requests = 2000 // whose replies no socket's buffers hold
	s := h.dial(t, "")
	go func() { _, _ = io.WriteString(s, strings.Repeat(head("GET /openapi.json", 0), requests)) }()
	testkit.Await(t, "the server gives up", func() bool {
		_, err := io.WriteString(s, "\r\n")
		return err != nil && !errors.Is(err, os.ErrDeadlineExceeded)
	})
}

func TestProbesAreAnsweredWhenEveryConnectionIsTaken(t *testing.T) {
	h := startWith(t, server.Options{MaxConnections: 2, ClientTimeout: time.Hour})
	release := h.stall(t)
	defer release()
	queued := h.later(t.Context())
	h.awaitWaiting(t, 4)
	oldest := h.dial(t, "")
	for i := range 300 {
		h.dial(t, []string{"", "GET /v1/in", head(embed, 100)}[i%3])
	}

	h.expect(t, "GET /healthz", "", 200, "ok")
	h.expect(t, "GET /readyz", "", 200, "ok")
	h.expect(t, "GET /v1/info", "", 429, "too many requests are under way")
	h.expect(t, "GET /metrics", "", 200, `evoke_refusals_total{reason="connections"} 1`)
	oldest.expectEnd(t)
	release()
	decode[any](t, <-queued, http.StatusOK)
	h.awaitStatus(t, embed, fourTokens, http.StatusOK)
}

func TestLimitsAreCheckedAgainstEachOther(t *testing.T) {
	testkit.Must(t, server.Options{}.Check(evoke.DefaultQueueTime))
	for want, options := range map[string]server.Options{
		"negative":         {DrainDelay: -1},
		"is below --queue": {Timeout: time.Second},
		"at least 256 MiB": {RequestMemory: 255 << 20},
		"open files":       {MaxConnections: 1 << 31},
		"white space":      {APIKey: "secret\n"},
	} {
		testkit.MustFail(t, options.Check(evoke.DefaultQueueTime), want)
	}
}
