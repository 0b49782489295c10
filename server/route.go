package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// timeoutHeader lets a caller say after how many seconds the reply is of no use.
const timeoutHeader = "Request-Timeout"

var errCallersDeadline = errors.New("the time in " + timeoutHeader + " ran out before the work was done")

// none stands for the parameters, or the body, of a route that has none.
type none struct{}

// post adds a route that takes JSON and gives JSON.
func post[Request, Reply any](s *Server, path, summary string, handler func(context.Context, *Request) (Reply, error)) {
	handle(s, "POST "+path, summary, func(ctx context.Context, _ none, request *Request) (Reply, error) { return handler(ctx, request) })
}

// get adds a route that gives JSON.
func get[Reply any](s *Server, path, summary string, handler func(context.Context) (Reply, error)) {
	handle(s, "GET "+path, summary, func(ctx context.Context, _ none, _ *none) (Reply, error) { return handler(ctx) })
}

// online makes a handler refuse before it tokenises, so that overload takes little from the work that was admitted.
func online[Request, Reply any](s *Server, handler func(context.Context, *Request) (Reply, error)) func(context.Context, *Request) (Reply, error) {
	return func(ctx context.Context, request *Request) (reply Reply, _ error) {
		if s.engine.Saturated() {
			return reply, evoke.ErrOverloaded
		}
		return handler(ctx, request)
	}
}

// handle declares a route such as "GET /v1/jobs/{job}" once, for Fiber, the OpenAPI document and the metrics.
func handle[Params, Request, Reply any](s *Server, route, summary string, handler func(context.Context, Params, *Request) (Reply, error)) {
	method, path, _ := strings.Cut(route, " ")
	document(s.api, method, path, summary, reflect.TypeFor[Params](), reflect.TypeFor[Request](), reflect.TypeFor[Reply]())
	s.add(method, path, func(c *fiber.Ctx) error {
		body, err := s.admit(c)
		if err != nil {
			return err
		}
		return s.respond(c, func(ctx context.Context) (any, error) {
			var params Params
			var request Request
			if err := readParams(c, &params); err != nil {
				return nil, err
			}
			if err := decodeBody(ctx, body, &request); err != nil {
				return nil, err
			}
			return handler(ctx, params, &request)
		})
	})
}

// add gives a route its name in metrics, traces and logs, where a path would show what the user wrote.
func (s *Server) add(method, path string, handler fiber.Handler) {
	s.Metrics.addRoute(path)
	s.app.Add(method, strings.NewReplacer("{", ":", "}", "").Replace(path), func(c *fiber.Ctx) error {
		exchangeOf(c).route = path
		return handler(c)
	})
}

func (s *Server) respond(c *fiber.Ctx, call func(context.Context) (any, error)) error {
	timeout, late := s.Timeout, context.DeadlineExceeded
	if header := c.Get(timeoutHeader); header != "" {
		seconds, err := strconv.ParseFloat(header, 64)
		if err != nil || !(seconds > 0) {
			return fault.Invalid(timeoutHeader, "must be a number of seconds above 0")
		}
		if seconds < timeout.Seconds() {
			timeout, late = time.Duration(seconds*float64(time.Second)), errCallersDeadline
		}
	}
	x := exchangeOf(c)
	ctx, cancel := context.WithTimeoutCause(withClaim(s.work, x.claim), timeout, late)
	defer cancel()
	ctx, stop := whileConnected(ctx, connectionOf(c))
	defer stop()

	ctx, x.stopwatch = evoke.WithStopwatch(ctx)
	reply, err := call(ctx)
	if err != nil && errors.Is(err, ctx.Err()) { // a library does not give the cause
		return context.Cause(ctx)
	} else if err != nil {
		return err
	}
	if stages := x.stopwatch.Stages(); stages.Model > 0 {
		defer s.Metrics.observeStages(stages, time.Now())
		ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
		c.Set("Server-Timing", fmt.Sprintf("tokenise;dur=%.3f, queue;dur=%.3f, model;dur=%.3f", ms(stages.Tokenise), ms(stages.Queue), ms(stages.Model)))
	}
	if special, ok := reply.(interface{ send(*fiber.Ctx) error }); ok {
		return special.send(c)
	}
	return send(c, http.StatusOK, reply)
}

func send(c *fiber.Ctx, status int, reply any) error {
	c.Status(status).Set(fiber.HeaderContentType, fiber.MIMEApplicationJSON)
	c.Response().ResetBody()
	// An error's message may quote a path or a header, which need not be UTF-8.
	return json.MarshalWrite(c.Response().BodyWriter(), reply, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
}
