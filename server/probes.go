package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"reflect"

	"github.com/gofiber/fiber/v2"
)

var (
	errStarting     = errors.New("the server is loading its models")
	errShuttingDown = errors.New("the server is shutting down")
)

type probeReply struct {
	Status string `json:"status" enum:"ok"`
}

// addProbe adds a route that needs no key, counts against no limit and waits for nothing.
func (s *Server) addProbe(path, summary string, check func() error) {
	document(s.api, fiber.MethodGet, path, summary, reflect.TypeFor[none](), reflect.TypeFor[none](), reflect.TypeFor[probeReply]())
	for _, method := range []string{fiber.MethodGet, fiber.MethodHead} {
		s.add(method, path, func(c *fiber.Ctx) error {
			if err := check(); err != nil {
				return err
			}
			return send(c, http.StatusOK, probeReply{"ok"})
		})
	}
}

func (s *Server) checkAlive() error {
	if !s.ready.Load() {
		return nil
	}
	return context.Cause(s.engine.Health())
}

func (s *Server) checkEngine() error {
	if !s.ready.Load() {
		return errStarting
	}
	return s.checkAlive()
}

func (s *Server) checkReady() error {
	if s.draining.Load() {
		return cmp.Or(s.checkAlive(), errShuttingDown)
	}
	return s.checkEngine()
}

func (s *Server) requireEngine(c *fiber.Ctx) error {
	if err := s.checkEngine(); err != nil {
		return err
	}
	return c.Next()
}
