package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/evoke-nlp/evoke/batching"
)

// Metrics are those of one Server and its Engine. They come before both, so that the Engine can report to them.
type Metrics struct {
	registry               *prometheus.Registry
	requests               *prometheus.CounterVec
	latency                *prometheus.HistogramVec
	batchTokens, queueWait prometheus.Histogram
	busy                   prometheus.Counter
}

// NewMetrics returns metrics at zero.
func NewMetrics() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add, seconds := promauto.With(registry), prometheus.ExponentialBuckets(0.0005, 2, 18)
	return &Metrics{
		registry: registry,
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "evoke_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		latency: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "evoke_request_duration_seconds", Help: "Time from a request's last byte to its reply.", Buckets: seconds,
		}, []string{"route"}),
		batchTokens: add.NewHistogram(prometheus.HistogramOpts{
			Name: "evoke_batch_tokens", Help: "Tokens in a batch.", Buckets: prometheus.ExponentialBuckets(16, 2, 12),
		}),
		queueWait: add.NewHistogram(prometheus.HistogramOpts{
			Name: "evoke_queue_wait_seconds", Help: "The longest wait of any request in a batch.", Buckets: seconds,
		}),
		busy: add.NewCounter(prometheus.CounterOpts{
			Name: "evoke_busy_seconds_total", Help: "Time spent running batches, summed over the workers.",
		}),
	}
}

// ObserveBatch is for evoke.Options.OnBatch.
func (m *Metrics) ObserveBatch(stats batching.Stats) {
	m.batchTokens.Observe(float64(stats.Tokens))
	m.queueWait.Observe(stats.Waited.Seconds())
	m.busy.Add(stats.Ran.Seconds())
}

func (m *Metrics) watchQueue(waiting func() int) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "evoke_queue_tokens", Help: "Tokens waiting to run."},
		func() float64 { return float64(waiting()) })
}

// route creates a route's usual series, so that rates and alerts work before its first request.
func (m *Metrics) route(path string) (observe func(status int, took time.Duration)) {
	for _, status := range []int{http.StatusOK, http.StatusBadRequest, http.StatusTooManyRequests, http.StatusInternalServerError} {
		m.requests.WithLabelValues(path, strconv.Itoa(status))
	}
	latency := m.latency.WithLabelValues(path)
	return func(status int, took time.Duration) {
		m.requests.WithLabelValues(path, strconv.Itoa(status)).Inc()
		latency.Observe(took.Seconds())
	}
}

func (m *Metrics) handler() fiber.Handler {
	return adaptor.HTTPHandler(promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
}
