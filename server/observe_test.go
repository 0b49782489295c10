package server_test

import (
	"context"
	"encoding/hex"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"

	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/server"
)

func TestRefusalsOfTheGuardsAreCounted(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	h := startWith(t, server.Options{APIKey: "secret", MetricsListener: listener})
	metrics := &harness{url: "http://" + listener.Addr().String()}
	for _, count := range []string{" 0\n", " 1\n"} {
		for _, reason := range []string{"unauthorized", "forbidden", "not_found", "too_large", "bad_request"} {
			metrics.expect(t, "GET /metrics", "", 200, `evoke_refusals_total{reason="`+reason+`"}`+count)
		}
		for _, stage := range []string{"tokenise", "queue", "model", "reply"} {
			metrics.expect(t, "GET /metrics", "", 200, `evoke_stage_duration_seconds_count{stage="`+stage+`"}`+count)
		}
		h.expect(t, embed, fourTokens, 401, "")
		h.expect(t, embed, fourTokens, 403, "", "Origin", "https://example.com")
		h.expect(t, "GET /metrics", "", 404, "", "Authorization", "Bearer secret")
		h.expect(t, embed, inputs(20_001), 413, "", "Authorization", "Bearer secret")
		h.expect(t, embed, fourTokens, 200, "", "Authorization", "Bearer secret")
		h.dial(t, "nonsense\r\n\r\n").expect(t, 400, "bad_request")
	}
	metrics.expect(t, "GET /metrics", "", 200, `evoke_requests_total{route="other",status="401"} 2`)
	metrics.expect(t, "GET /metrics", "", 200, "evoke_workers 1\n")
	metrics.expect(t, "GET /metrics", "", 403, "Host", "Host", "rebound.example.com")
	metrics.expect(t, "GET /v1/info", "", 404, "")
}

func TestTheLogHasRequestIDsAndNothingElseThatTheUserWrote(t *testing.T) {
	h := startWith(t, server.Options{LogRequests: true})
	for i, c := range []struct {
		route, body, id string
		kept            bool
	}{
		{embed, `{"input":"private"}`, "a-1.b:c", true},
		{embed, `{"private":1}`, "", false},
		{"GET /v1/inventories/private/frames?search=private", "", "private words", false},
		{"GET /private", "", strings.Repeat("private", 20), false},
		{"PRIVATE /", "", `"private"`, false},
	} {
		id := h.send(t.Context(), c.route, c.body, "X-Request-Id", c.id).header.Get("X-Request-Id")
		if id == "" || (id == c.id) != c.kept {
			t.Errorf("%q became %q", c.id, id)
		}
		h.expect(t, "GET /readyz", "", 200, "ok")
		lines := h.log.TakeAll()
		if len(lines) != 1 || lines[0].ContextMap()["request_id"] != id || strings.Contains(strings.ToLower(fmt.Sprint(lines[0].ContextMap())), "private") {
			t.Errorf("request %d logged %v", i, lines)
		}
	}
}

// collect sets up a collector that keeps the spans that it is sent.
func collect(t *testing.T) (spans func() []*otlp.Span) {
	var mu sync.Mutex
	var all []*otlp.Span
	mock := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var export collector.ExportTraceServiceRequest
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &export); err != nil || r.URL.Path != "/v1/traces" || !strings.Contains(export.String(), "frames-eu") {
			t.Errorf("%s got %.300s, %v", r.URL, &export, err)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		all = append(all, export.GetResourceSpans()[0].GetScopeSpans()[0].GetSpans()...)
	}))
	t.Cleanup(mock.Close)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", mock.URL)
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "")
	t.Setenv("OTEL_SERVICE_NAME", "frames-eu")
	return func() []*otlp.Span {
		mu.Lock()
		defer mu.Unlock()
		return all
	}
}

// The spans leave long after their requests, by when Fiber has put others in its buffers.
func TestTracesJoinTheCallersAndOutliveTheirRequests(t *testing.T) {
	const traceID, parentID = "0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"
	spans := collect(t)
	traces, flush, err := server.TracesFromEnvironment(t.Context(), zap.NewNop())
	testkit.Must(t, err)
	h := startWith(t, server.Options{Traces: traces, LogRequests: true})
	h.expect(t, embed, `{"input":"private"}`, 200, "", "Traceparent", "00-"+traceID+"-"+parentID+"-01", "X-Request-Id", "first")
	for range 10 {
		h.expect(t, "GET /v1/info", "", 200, "", "Traceparent", "00-"+strings.Repeat("1", 32)+"-"+parentID+"-00", "X-Request-Id", "other")
		h.expect(t, "GET /healthz", "", 200, "")
	}
	testkit.Must(t, traces.(interface{ ForceFlush(context.Context) error }).ForceFlush(t.Context()))
	flush()

	var got []string
	names := map[string]string{parentID: "caller"}
	for _, span := range slices.Backward(spans()) {
		names[hex.EncodeToString(span.GetSpanId())] = span.GetName()
		got = append(got, names[hex.EncodeToString(span.GetParentSpanId())]+" > "+span.GetName())
		if hex.EncodeToString(span.GetTraceId()) != traceID || strings.Contains(span.String(), "private") {
			t.Errorf("got %s", span)
		}
	}
	if want := []string{"caller > " + embed, embed + " > model", embed + " > queue", embed + " > tokenise"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if attributes := fmt.Sprint(spans()[3].GetAttributes()); !strings.Contains(attributes, `"POST"`) || !strings.Contains(attributes, `"first"`) {
		t.Errorf("got %s", attributes)
	}
	if line := h.log.All()[0].ContextMap(); line["trace_id"] != traceID || line["method"] != "POST" {
		t.Errorf("logged %v", line)
	}
}

func TestTracesAreOffUnlessAskedFor(t *testing.T) {
	for name, value := range map[string]string{
		"OTEL_EXPORTER_OTLP_ENDPOINT": "", "OTEL_SDK_DISABLED": "true", "OTEL_TRACES_EXPORTER": "none", "OTEL_EXPORTER_OTLP_PROTOCOL": "grpc",
	} {
		t.Run(name, func(t *testing.T) {
			collect(t)
			t.Setenv(name, value)
			if traces, _, err := server.TracesFromEnvironment(t.Context(), zap.NewNop()); traces != nil || (err != nil) != (value == "grpc") {
				t.Errorf("got %v, %v", traces, err)
			}
		})
	}
}
