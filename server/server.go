// Package server offers an Engine over HTTP.
package server

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"
	"golang.org/x/sync/semaphore"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Server answers requests. It does not own its Engine.
type Server struct {
	Options
	app         *fiber.App
	api         *huma.OpenAPI
	jobs        *jobs
	connections *connections
	memory      budget
	searches    *semaphore.Weighted
	exports     *semaphore.Weighted
	onLoopback  bool

	engine   *evoke.Engine // nil until ready is set
	ready    atomic.Bool
	draining atomic.Bool

	// work is the parent of every request's context. It ends when the engine breaks or a shutdown runs out of time.
	work    context.Context
	abandon context.CancelCauseFunc
}

// A pooled buffer would otherwise keep the size of the largest reply that it has ever held.
func init() { fasthttp.SetBodySizePoolLimit(prefetchedBytes, 4<<20) }

// New returns a server for engine. With nil, it is alive and not ready until SetEngine gives it one.
func New(engine *evoke.Engine, options Options) *Server {
	s := &Server{Options: options.withDefaults(), api: newOpenAPI(), jobs: newJobs(options.Log)}
	s.connections, s.memory.size = newConnections(s.MaxConnections, s.ClientTimeout), s.RequestMemory
	s.searches, s.exports = semaphore.NewWeighted(int64(parallel.Cores())), semaphore.NewWeighted(exportsAtOnce)
	s.work, s.abandon = context.WithCancelCause(context.Background())
	s.app = fiber.New(fiber.Config{
		StreamRequestBody:            true, // admit decides whether to read one
		BodyLimit:                    prefetchedBytes,
		ReduceMemoryUsage:            true, // an idle connection holds no buffer
		ReadBufferSize:               maxHeaderBytes,
		ReadTimeout:                  s.ClientTimeout,
		IdleTimeout:                  2 * time.Minute,
		DisablePreParseMultipartForm: true,
		DisableStartupMessage:        true,
		ErrorHandler:                 s.refuseUnreadable,
	})
	inner := s.app.Server()
	inner.Handler, inner.ConnState, inner.SecureErrorLogMessage = s.refuseOtherMethods(inner.Handler), s.connections.follow, true
	s.addRoutes()
	if engine != nil {
		s.SetEngine(engine)
	}
	return s
}

// addRoutes has each guard before the routes that it guards.
func (s *Server) addRoutes() {
	s.app.Use(s.observe, s.recoverPanic, s.refuseOtherSites)
	s.addPage()
	s.addProbe("/healthz", "Liveness: fails if the device has stopped working", s.checkAlive)
	s.addProbe("/readyz", "Readiness: fails until the models are warm, and from SIGTERM on", s.checkReady)

	s.app.Use(s.requireKey)
	if s.MetricsListener == nil {
		s.add(fiber.MethodGet, "/metrics", s.Metrics.fiberHandler())
	}

	s.app.Use(s.requireEngine)
	post(s, "/v1/analyze", "The sentences, verbs, frames, clause relations and trees of texts", online(s, s.analyze))
	post(s, "/v1/senses", "The senses of marked clauses", online(s, s.senses))
	post(s, "/v1/match", "Dependency patterns in texts", online(s, s.match))
	post(s, "/v1/vectors", "Vectors for marked verbs", online(s, s.vectors))
	post(s, "/v1/embeddings", "Sentence embeddings, as in OpenAI's API", online(s, s.embeddings))
	post(s, "/v1/induce", "Group verbs into frames", s.induce)
	post(s, "/v1/assign", "The frames of marked verbs", online(s, s.assign))
	s.addInventoryRoutes()
	get(s, "/v1/info", "The models, the device and the limits", s.info)
	s.add(fiber.MethodGet, "/openapi.json", func(c *fiber.Ctx) error { return c.JSON(s.api) })
}
