package server

import (
	"context"
	"errors"
	"net"
	"time"

	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
)

// ErrTerminated is the cause with which to end Serve's context when a load balancer may still be sending requests.
var ErrTerminated = errors.New("terminated")

// lastWords is how long abandoned requests have to say so.
const lastWords = time.Second

// SetEngine makes the server ready. It may be called once, before Serve or during it.
func (s *Server) SetEngine(engine *evoke.Engine) {
	s.engine = engine
	s.Metrics.engine.Store(engine)
	context.AfterFunc(engine.Health(), func() { s.abandon(context.Cause(engine.Health())) })
	s.ready.Store(true)
}

// Serve answers on listener until ctx ends, and then finishes the requests that it has accepted. After ErrTerminated
// it first serves on for DrainDelay, and lets jobs finish too. If the engine breaks, it fails them all and says why.
// After an error, a request may still be using the engine.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	s.listenOn(listener.Addr())
	if s.MetricsListener != nil {
		defer s.serveMetrics()()
	}
	var acceptErr error
	accepting := make(chan struct{})
	go func() {
		defer close(accepting)
		acceptErr = s.app.Listener(s.connections.listen(listener))
	}()
	select {
	case <-ctx.Done():
	case <-s.work.Done():
	case <-accepting:
	}

	s.draining.Store(true)
	s.Log.Info("shutting down")
	if errors.Is(context.Cause(ctx), ErrTerminated) && s.ready.Load() {
		select {
		case <-time.After(s.DrainDelay):
		case <-s.work.Done():
		}
	} else {
		s.jobs.stop()
	}
	_ = listener.Close() // if that fails, it is closed already
	<-accepting
	drainErr := s.drain()
	return errors.Join(s.checkAlive(), acceptErr, drainErr)
}

// drain waits for requests and jobs, first politely.
func (s *Server) drain() error {
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		s.connections.closeAsTheyIdle()
		s.jobs.running.Wait()
	}()
	finishes := func(limit time.Duration, unless <-chan struct{}) bool {
		select {
		case <-finished:
			return true
		case <-time.After(limit):
		case <-unless:
		}
		return false
	}

	if finishes(s.DrainTimeout, s.work.Done()) {
		return nil
	}
	s.Log.Warn("abandoning what is left", zap.Int("connections", s.connections.count()))
	s.abandon(errShuttingDown)
	s.jobs.stop()
	if finishes(lastWords, nil) {
		return nil
	}
	if s.connections.closeAll(); finishes(lastWords, nil) {
		return nil
	}
	return errors.New("some work did not stop when it was told to")
}
