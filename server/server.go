// Package server offers an Engine over HTTP.
package server

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/recover"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/inventory"
)

// The limits on a request.
const (
	maxBodyBytes    = 64 << 20
	maxHeaderBytes  = 16 << 10
	maxVectorInputs = 20_000 // bounds the reply, at about 170 MB of floats
	maxInputs       = 200_000
	maxAnalyzeBytes = 4 << 20 // of text, which bounds the reply at about 350 MB with words and vectors
	maxInduceBytes  = 16 << 20
)

// DefaultTimeout lets the largest induction finish on a small CPU.
const DefaultTimeout = time.Hour

// drainTime is how long accepted requests may go on after Serve is told to stop.
const drainTime = 25 * time.Second

var errShuttingDown = errors.New("the server is shutting down")

// Options configure a Server.
type Options struct {
	Log     *zap.Logger
	Metrics *Metrics
	Timeout time.Duration // for a request that sets no shorter one; 0 is DefaultTimeout

	Inventories *inventory.Folder // nil for only the built-in one
	Hosts       []string          // names that a server on loopback answers to, besides localhost
	APIKey      string            // if set, every request but a probe needs it
}

// Server answers requests. It does not own its Engine.
type Server struct {
	Options
	engine *evoke.Engine
	app    *fiber.App
	api    *huma.OpenAPI
	jobs   *jobs

	onLoopback bool

	// work is the parent of every request's context. Fiber's own ends when a shutdown starts,
	// which would abort the very requests that the shutdown waits for.
	work    context.Context
	abandon context.CancelCauseFunc
}

// New returns a server for engine.
func New(engine *evoke.Engine, options Options) *Server {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.Inventories = cmp.Or(options.Inventories, &inventory.Folder{})
	s := &Server{Options: options, engine: engine, api: newOpenAPI(), jobs: newJobs(options.Log)}
	s.work, s.abandon = context.WithCancelCause(context.Background())
	s.app = fiber.New(fiber.Config{
		BodyLimit:                    maxBodyBytes,
		ReadBufferSize:               maxHeaderBytes,
		ReadTimeout:                  2 * time.Minute,
		WriteTimeout:                 2 * time.Minute,
		IdleTimeout:                  2 * time.Minute,
		DisablePreParseMultipartForm: true,
		DisableStartupMessage:        true,
		ErrorHandler:                 s.replyWithError,
	})
	s.app.Use(recover.New(), s.refuseOtherSites)
	s.addPage()
	s.app.Use(s.requireKey)
	s.Metrics.watchQueue(engine.Waiting)

	post(s, "/v1/analyze", "The sentences, verbs, frames, clause relations and trees of texts", s.analyze)
	post(s, "/v1/senses", "The senses of marked clauses", s.senses)
	post(s, "/v1/match", "Dependency patterns in texts", s.match)
	post(s, "/v1/vectors", "Vectors for marked verbs", s.vectors)
	post(s, "/v1/embeddings", "Sentence embeddings, as in OpenAI's API", s.embeddings)
	post(s, "/v1/induce", "Group verbs into frames", s.induce)
	post(s, "/v1/assign", "The frames of marked verbs", s.assign)
	s.addInventoryRoutes()
	get(s, "/v1/info", "The models, the device and the limits", s.info)
	get(s, "/healthz", "Liveness: fails if the device has stopped working", s.probe)
	get(s, "/readyz", "Readiness: answers once the model is warm", s.probe)
	s.app.Get("/metrics", s.Metrics.handler())
	s.app.Get("/openapi.json", func(c *fiber.Ctx) error { return c.JSON(s.api) })
	return s
}

// Serve answers on listener until ctx ends, and then finishes the requests that it has accepted. It interrupts jobs.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.abandon(errShuttingDown)
	defer s.jobs.running.Wait()
	defer s.jobs.stop()
	s.listenOn(listener.Addr())
	stopped := make(chan error, 1)
	go func() { stopped <- s.app.Listener(lingeringListener{listener}) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}

	s.Log.Info("shutting down")
	s.jobs.stop()
	overdue := time.AfterFunc(drainTime, func() { s.abandon(errShuttingDown) })
	defer overdue.Stop()
	err := s.app.ShutdownWithTimeout(drainTime + 2*time.Second)
	_ = listener.Close() // in case the shutdown came before Fiber had taken the listener
	return errors.Join(err, <-stopped)
}
