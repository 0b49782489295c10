package server_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/server"
)

func TestMain(m *testing.M) { testkit.RunWithoutLeaks(m) }

// harness is a real server on loopback, with a tiny model and one worker.
type harness struct {
	engine      *evoke.Engine
	url         string
	inventories string // their folder
	stop        context.CancelFunc
	terminate   func()        // as SIGTERM does
	served      chan struct{} // closed once the server has stopped
	err         error         // of Serve, once it has returned
	log         *observer.ObservedLogs
	gate        sync.RWMutex // while it is locked, the worker stalls after its batch
	ran         chan batching.Stats
}

func start(tb testing.TB, options evoke.Options) *harness {
	tb.Helper()
	return startExposed(tb, options, net.IPv4(127, 0, 0, 1), "")
}

// posing is a listener on loopback that tells the server of another address.
type posing struct {
	net.Listener
	ip net.IP
}

func (p posing) Addr() net.Addr { return &net.TCPAddr{IP: p.ip} }

func startExposed(tb testing.TB, options evoke.Options, ip net.IP, key string) *harness {
	tb.Helper()
	return launch(tb, options, server.Options{APIKey: key}, ip)
}

func startWith(tb testing.TB, served server.Options) *harness {
	tb.Helper()
	return launch(tb, evoke.Options{}, served, net.IPv4(127, 0, 0, 1))
}

func launch(tb testing.TB, options evoke.Options, served server.Options, ip net.IP) *harness {
	tb.Helper()
	h, metrics := &harness{ran: make(chan batching.Stats, 100)}, server.NewMetrics()
	if options.Model == "" {
		options.Model = testkit.Path("testdata", "tiny-bert")
	}
	options.Device, options.Workers, options.RuntimeDir = gpu.CPU, 1, testkit.RuntimeDir()
	options.OnBatch = func(stats batching.Stats) {
		metrics.ObserveBatch(stats)
		select {
		case h.ran <- stats:
		default:
		}
		h.gate.RLock()
		defer h.gate.RUnlock()
	}
	var err error
	h.engine, err = evoke.Open(tb.Context(), options)
	testkit.Must(tb, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(tb, err)

	ctx, stop := context.WithCancelCause(tb.Context())
	h.url, h.stop, h.terminate = "http://"+listener.Addr().String(), func() { stop(nil) }, func() { stop(server.ErrTerminated) }
	h.inventories, h.served = tb.TempDir(), make(chan struct{})
	folder, err := inventory.OpenFolder(h.inventories)
	testkit.Must(tb, err)
	core, log := observer.New(zap.InfoLevel)
	h.log, served.Log, served.Metrics, served.Inventories, served.Hosts = log, zap.New(core), metrics, folder, []string{"proxy.example.com"}
	go func() {
		defer close(h.served)
		h.err = server.New(h.engine, served).Serve(ctx, posing{listener, ip})
	}()
	tb.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		<-h.served
		for _, line := range h.log.FilterLevelExact(zap.ErrorLevel).All() {
			tb.Log(line.Message, line.ContextMap())
		}
		if options.BatchTimeout == 0 { // or else the test means to break the engine
			testkit.Must(tb, errors.Join(h.err, h.engine.Close()))
		}
	})
	return h
}

type reply struct {
	status int // 0 if there was no reply
	header http.Header
	body   string
}

// send takes a route such as "POST /v1/vectors", and headers as names and values.
func (h *harness) send(ctx context.Context, route, body string, headers ...string) reply {
	method, path, _ := strings.Cut(route, " ")
	request, _ := http.NewRequestWithContext(ctx, method, h.url+path, strings.NewReader(body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(content)}
}

func decode[T any](t *testing.T, r reply, status int) (value T) {
	t.Helper()
	if r.status != status {
		t.Fatalf("status %d, want %d: %.300s", r.status, status, r.body)
	}
	testkit.Must(t, json.Unmarshal([]byte(r.body), &value, json.MatchCaseInsensitiveNames(true)))
	return value
}

type failure struct {
	Error struct {
		Code, Message string
		Index         *int
	}
}

func (h *harness) awaitWaiting(t *testing.T, tokens int) {
	t.Helper()
	testkit.Await(t, fmt.Sprint(tokens, " tokens wait"), func() bool { return h.engine.Waiting() == tokens })
}

func (h *harness) awaitStatus(t *testing.T, route, body string, status int) {
	t.Helper()
	testkit.Await(t, fmt.Sprint(route, " gives ", status), func() bool { return h.send(t.Context(), route, body).status == status })
}
