package server

import (
	"context"
	"net/http"
	"reflect"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// timeoutHeader lets a caller say after how many seconds the reply is of no use.
const timeoutHeader = "Request-Timeout"

// post adds a route that takes JSON and gives JSON.
func post[Request, Reply any](s *Server, path, summary string, handle func(context.Context, *Request) (Reply, error)) {
	s.add(http.MethodPost, path, summary, reflect.TypeFor[Request](), reflect.TypeFor[Reply](), func(ctx context.Context, c *fiber.Ctx) (any, error) {
		// Fiber's Body would inflate the request with no limit.
		if encoding := c.Get(fiber.HeaderContentEncoding); encoding != "" && encoding != "identity" {
			return nil, fiber.NewError(http.StatusUnsupportedMediaType, "Content-Encoding is not supported: send the body as it is")
		}
		var request Request // decoding copies, so nothing in it points into Fiber's buffers
		if err := json.Unmarshal(c.Request().Body(), &request, json.RejectUnknownMembers(true)); err != nil {
			return nil, fault.FromJSON(err)
		}
		return handle(ctx, &request)
	})
}

// get adds a route that gives JSON.
func get[Reply any](s *Server, path, summary string, handle func(context.Context) (Reply, error)) {
	s.add(http.MethodGet, path, summary, nil, reflect.TypeFor[Reply](), func(ctx context.Context, _ *fiber.Ctx) (any, error) {
		return handle(ctx)
	})
}

// add declares a route once for Fiber, the OpenAPI document and the metrics.
func (s *Server) add(method, path, summary string, request, reply reflect.Type, handle func(context.Context, *fiber.Ctx) (any, error)) {
	document(s.api, method, path, summary, request, reply)
	observe := s.Metrics.route(path)
	s.app.Add(method, path, func(c *fiber.Ctx) error {
		start := time.Now()
		err := s.respond(c, handle)
		if err != nil {
			err = s.replyWithError(c, err)
		}
		observe(c.Response().StatusCode(), time.Since(start))
		return err
	})
}

func (s *Server) respond(c *fiber.Ctx, handle func(context.Context, *fiber.Ctx) (any, error)) error {
	timeout := s.Timeout
	if header := c.Get(timeoutHeader); header != "" {
		seconds, err := strconv.ParseFloat(header, 64)
		if err != nil || !(seconds > 0) {
			return fault.Invalid(timeoutHeader, "must be a number of seconds above 0")
		}
		timeout = time.Duration(min(seconds, timeout.Seconds()) * float64(time.Second))
	}
	ctx, cancel := context.WithTimeout(s.work, timeout)
	defer cancel()
	ctx, stop := whileConnected(ctx, c.Context().Conn())
	defer stop()

	reply, err := handle(ctx, c)
	if err != nil {
		return err
	}
	return send(c, http.StatusOK, reply)
}

func send(c *fiber.Ctx, status int, reply any) error {
	c.Status(status).Set(fiber.HeaderContentType, fiber.MIMEApplicationJSON)
	c.Response().ResetBody()
	// An error's message may quote a path or a header, which need not be UTF-8.
	return json.MarshalWrite(c.Response().BodyWriter(), reply, jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
}
