package server

import (
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.uber.org/zap"
	"golang.org/x/net/netutil"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/batching"
)

// refusalReasons are the codes of errors that are no failure of ours, and the reasons of each overloadError.
var refusalReasons = []string{
	"overloaded", errNoMemory.reason, errTooManyConnections.reason, errTooManyJobs.reason, "starting", "shutting_down", "deadline_exceeded",
	"unauthorized", "forbidden", "not_found", "method_not_allowed", "conflict", "invalid_request", "bad_request", "too_large",
	"request_header_fields_too_large", "unsupported_media_type", "request_timeout",
}

// Metrics are those of one Server and its Engine. They come before both, so that the Engine can report to them.
// Each usual series exists from the start, so that rates and alerts work before its first event.
type Metrics struct {
	registry                      *prometheus.Registry
	requests                      *prometheus.CounterVec
	refusals                      map[string]prometheus.Counter
	latency                       *prometheus.HistogramVec
	tokenise, queue, model, reply prometheus.Observer
	batchTokens, queueWait        prometheus.Histogram
	busy                          prometheus.Counter
	engine                        atomic.Pointer[evoke.Engine]
}

// NewMetrics returns metrics at zero.
func NewMetrics() *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry(), refusals: map[string]prometheus.Counter{}}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add, seconds := promauto.With(m.registry), prometheus.ExponentialBuckets(0.0005, 2, 18)

	m.requests = add.NewCounterVec(prometheus.CounterOpts{Name: "evoke_requests_total", Help: "Requests answered."}, []string{"route", "status"})
	m.latency = add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "evoke_request_duration_seconds", Help: "Time from a request's headers to its reply.", Buckets: seconds,
	}, []string{"route"})
	m.addRoute(otherRoute)
	refusals := add.NewCounterVec(prometheus.CounterOpts{Name: "evoke_refusals_total", Help: "Requests refused."}, []string{"reason"})
	for _, reason := range refusalReasons {
		m.refusals[reason] = refusals.WithLabelValues(reason)
	}
	stage := add.NewHistogramVec(prometheus.HistogramOpts{
		Name: "evoke_stage_duration_seconds", Help: "Time in each stage, of a request that ran a model.", Buckets: prometheus.ExponentialBuckets(0.000125, 2, 20),
	}, []string{"stage"}).WithLabelValues
	m.tokenise, m.queue, m.model, m.reply = stage("tokenise"), stage("queue"), stage("model"), stage("reply")

	m.batchTokens = add.NewHistogram(prometheus.HistogramOpts{
		Name: "evoke_batch_tokens", Help: "Tokens in a batch.", Buckets: prometheus.ExponentialBuckets(16, 2, 12),
	})
	m.queueWait = add.NewHistogram(prometheus.HistogramOpts{
		Name: "evoke_queue_wait_seconds", Help: "The longest wait of any request in a batch.", Buckets: seconds,
	})
	m.busy = add.NewCounter(prometheus.CounterOpts{Name: "evoke_busy_seconds_total", Help: "Time spent running batches, summed over the workers."})
	m.addGauge("evoke_queue_tokens", "Tokens waiting to run.", (*evoke.Engine).Waiting)
	m.addGauge("evoke_workers", "Batches that can run at once.", func(e *evoke.Engine) int { return e.Info().Workers })
	return m
}

// addGauge adds one that is 0 until there is an engine.
func (m *Metrics) addGauge(name, help string, read func(*evoke.Engine) int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
		if engine := m.engine.Load(); engine != nil {
			return float64(read(engine))
		}
		return 0
	})
}

func (m *Metrics) addRoute(route string) {
	for _, status := range []int{http.StatusOK, http.StatusBadRequest, http.StatusTooManyRequests, http.StatusInternalServerError} {
		m.requests.WithLabelValues(route, strconv.Itoa(status))
	}
	m.latency.WithLabelValues(route)
}

// ObserveBatch is for evoke.Options.OnBatch.
func (m *Metrics) ObserveBatch(stats batching.Stats) {
	m.batchTokens.Observe(float64(stats.Tokens))
	m.queueWait.Observe(stats.Waited.Seconds())
	m.busy.Add(stats.Ran.Seconds())
}

func (m *Metrics) observeRequest(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(route).Observe(took.Seconds())
}

func (m *Metrics) observeRefusal(reason string) {
	if refusals, ok := m.refusals[reason]; ok {
		refusals.Inc()
	}
}

func (m *Metrics) observeStages(stages evoke.Stages, replyStart time.Time) {
	m.tokenise.Observe(stages.Tokenise.Seconds())
	m.queue.Observe(stages.Queue.Seconds())
	m.model.Observe(stages.Model.Seconds())
	m.reply.Observe(time.Since(replyStart).Seconds())
}

func (m *Metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

func (m *Metrics) fiberHandler() fiber.Handler {
	handler := adaptor.HTTPHandler(m.handler())
	return func(c *fiber.Ctx) error {
		c.Request().ResetBody() // or the adaptor would read it, however large
		return handler(c)
	}
}

// serveMetrics answers on MetricsListener.
func (s *Server) serveMetrics() (stop func()) {
	const metricsConnections = 64
	routes, onLoopback := http.NewServeMux(), isLoopback(s.MetricsListener.Addr())
	routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		if onLoopback && !s.answersTo(r.Host, onLoopback) {
			http.Error(w, errOtherHost.Error(), http.StatusForbidden)
			return
		}
		s.Metrics.handler().ServeHTTP(w, r)
	})
	server := &http.Server{
		Handler: routes, ReadTimeout: s.ClientTimeout, WriteTimeout: s.ClientTimeout, MaxHeaderBytes: maxHeaderBytes, ErrorLog: zap.NewStdLog(s.Log),
	}
	go func() { _ = server.Serve(netutil.LimitListener(s.MetricsListener, metricsConnections)) }() // which fails only when it is stopped
	return func() { _ = server.Close() }
}
