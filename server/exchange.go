package server

import (
	"crypto/rand"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
)

const (
	otherRoute  = "other" // that of a request which a guard refused, or which has none of the API's
	otherMethod = "_OTHER"
)

// exchange is a request and its reply.
type exchange struct {
	id, route string
	start     time.Time
	span      trace.Span       // nil without traces
	stopwatch *evoke.Stopwatch // nil unless a handler ran
	claim     *claim
	unread    bool   // some of the body is still in the socket
	reason    string // why it failed, if it did
}

type exchangeKey struct{}

func exchangeOf(c *fiber.Ctx) *exchange { return c.Locals(exchangeKey{}).(*exchange) }

// Close is called by fasthttp, once it has written the reply or given up.
func (x *exchange) Close() error {
	x.claim.settle(0)
	return nil
}

// observe surrounds every request, so that each gets an id and is counted, whoever answers it.
func (s *Server) observe(c *fiber.Ctx) error {
	x, length := s.begin(c), c.Request().Header.ContentLength()
	x.unread = length == chunked || length > prefetchedBytes
	return s.end(c, x, c.Next())
}

// refuseUnreadable answers what fasthttp could not read as a request.
func (s *Server) refuseUnreadable(c *fiber.Ctx, err error) error {
	if errors.Is(err, fiber.ErrBadGateway) { // Fiber's word for a broken connection
		return c.SendStatus(http.StatusBadRequest)
	}
	x := s.begin(c)
	x.unread = !errors.Is(err, fiber.ErrRequestTimeout)
	return s.end(c, x, err)
}

// refuseOtherMethods comes before Fiber, which would leave the body in the socket to be read as the next request.
func (s *Server) refuseOtherMethods(next fasthttp.RequestHandler) fasthttp.RequestHandler {
	return func(request *fasthttp.RequestCtx) {
		if methodOf(&request.Request) != otherMethod {
			next(request)
			return
		}
		c := s.app.AcquireCtx(request)
		defer s.app.ReleaseCtx(c)
		_ = s.refuseUnreadable(c, fiber.ErrMethodNotAllowed) // the status is set in any case
	}
}

var isRequestID = regexp.MustCompile(`^[\w.:=+/-]{1,128}$`).MatchString

func (s *Server) begin(c *fiber.Ctx) *exchange {
	x := &exchange{id: strings.Clone(c.Get(fiber.HeaderXRequestID)), route: otherRoute, start: time.Now(), claim: &claim{budget: &s.memory}}
	if !isRequestID(x.id) {
		x.id = strings.ToLower(rand.Text())
	}
	c.Set(fiber.HeaderXRequestID, x.id)
	c.Locals(exchangeKey{}, x)
	if s.Traces != nil && !isRoutine(c.Path()) {
		x.span = s.startSpan(c)
	}
	return x
}

// isRoutine knows the requests that would fill logs and traces with nothing.
func isRoutine(path string) bool {
	return path == "/healthz" || path == "/readyz" || path == "/metrics"
}

func (s *Server) end(c *fiber.Ctx, x *exchange, err error) error {
	if err != nil {
		err = s.replyWithError(c, x, err)
	}
	reply, conn := c.Response(), connectionOf(c)
	if !reply.IsBodyStream() {
		x.claim.settle(len(reply.Body()))
	}
	if conn.linger = x.unread; x.unread {
		s.connections.vacate(conn)
	}
	// A client that is told to close sends nothing more, so it loses nothing when the server closes.
	if x.unread || s.draining.Load() || s.connections.count() > s.MaxConnections {
		reply.SetConnectionClose()
	}

	method, status, took := methodOf(c.Request()), reply.StatusCode(), time.Since(x.start)
	s.Metrics.observeRequest(x.route, status, took)
	if x.span != nil {
		s.endSpan(x, method, status)
	}
	if isRoutine(x.route) {
		return err
	}
	s.Metrics.observeRefusal(x.reason)
	if !s.LogRequests {
		return err
	}
	if line := s.Log.Check(zap.InfoLevel, "request"); line != nil { // nil if it is not in the sample
		line.Write(append(x.logFields(), zap.String("method", method), zap.Int("status", status), zap.Duration("seconds", took))...)
	}
	return err
}

func (x *exchange) logFields() []zap.Field {
	fields := []zap.Field{zap.String("request_id", x.id), zap.String("route", x.route)}
	if x.span != nil {
		fields = append(fields, zap.Stringer("trace_id", x.span.SpanContext().TraceID()))
	}
	if x.reason != "" {
		fields = append(fields, zap.String("reason", x.reason))
	}
	return fields
}

// methodOf returns a string that is neither in Fiber's buffers nor of the caller's choosing.
func methodOf(request *fasthttp.Request) string {
	for _, method := range fiber.DefaultMethods {
		if method == string(request.Header.Method()) {
			return method
		}
	}
	return otherMethod
}
