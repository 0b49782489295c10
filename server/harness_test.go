package server_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"go.uber.org/goleak"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/server"
)

func TestMain(m *testing.M) {
	// fasthttp keeps one clock for the process, and a cleaner that sleeps out its last ten seconds.
	goleak.VerifyTestMain(m,
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp.updateServerDate.func1"),
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp.(*workerPool).Start.func2"))
}

// harness is a real server on loopback, with a tiny model and one worker.
type harness struct {
	engine      *evoke.Engine
	url         string
	inventories string // their folder
	stop        context.CancelFunc
	served      chan struct{} // closed once the server has stopped
	gate        sync.RWMutex  // while it is locked, the worker stalls after its batch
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

	ctx, stop := context.WithCancel(tb.Context())
	h.url, h.stop = "http://"+listener.Addr().String(), stop
	h.inventories, h.served = tb.TempDir(), make(chan struct{})
	folder, err := inventory.OpenFolder(h.inventories)
	testkit.Must(tb, err)
	go func() {
		defer close(h.served)
		err = server.New(h.engine, server.Options{Log: zap.NewNop(), Metrics: metrics, Inventories: folder, Hosts: []string{"proxy.example.com"}, APIKey: key}).Serve(ctx, posing{listener, ip})
	}()
	tb.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		<-h.served
		testkit.Must(tb, err)
		testkit.Must(tb, h.engine.Close())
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
	for deadline := time.Now().Add(20 * time.Second); h.engine.Waiting() != tokens; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d tokens wait, not %d", h.engine.Waiting(), tokens)
		}
	}
}
