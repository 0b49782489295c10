package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/gofiber/fiber/v2"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// statusCallerGone is nginx's code. Only the metrics see it.
const statusCallerGone = 499

type errorReply struct {
	Error problem `json:"error"`
}

type problem struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Index   *int   `json:"index,omitzero" nullable:"false" doc:"The input at fault, where there is one."`
}

// replyWithError is the one place where an error becomes a status, a public message and a log line.
func (s *Server) replyWithError(c *fiber.Ctx, err error) error {
	status, p := explain(err)
	if status == http.StatusTooManyRequests {
		c.Set(fiber.HeaderRetryAfter, "1")
	}
	if status == http.StatusInternalServerError {
		s.Log.Error("request failed", zap.String("route", c.Route().Path), zap.Error(err))
	}
	if conn, ok := c.Context().Conn().(*lingeringConn); ok && errors.Is(err, fiber.ErrRequestEntityTooLarge) {
		conn.linger.Store(true)
	}
	return send(c, status, errorReply{p})
}

var refusals = map[fault.Kind]struct {
	status int
	code   string
}{
	fault.Malformed:   {http.StatusBadRequest, "invalid_request"},
	fault.Oversized:   {http.StatusRequestEntityTooLarge, "too_large"},
	fault.Absent:      {http.StatusNotFound, "not_found"},
	fault.Conflicting: {http.StatusConflict, "conflict"},
	fault.Forbidden:   {http.StatusForbidden, "forbidden"},
}

func explain(err error) (status int, p problem) {
	if input, ok := errors.AsType[*evoke.InputError](err); ok {
		status, p = refusals[input.Kind].status, problem{Code: refusals[input.Kind].code, Message: input.Error()}
		if input.List != "" {
			p.Index = &input.Index
		}
		return status, p
	}
	if refusal, ok := errors.AsType[*fiber.Error](err); ok {
		if refusal.Code == http.StatusRequestEntityTooLarge {
			return refusal.Code, problem{Code: "too_large", Message: fmt.Sprintf("the body is above the limit of %d bytes", maxBodyBytes)}
		}
		code := strings.ReplaceAll(strings.ToLower(http.StatusText(refusal.Code)), " ", "_")
		return refusal.Code, problem{Code: code, Message: refusal.Message}
	}
	switch {
	case errors.Is(err, evoke.ErrOverloaded):
		return http.StatusTooManyRequests, problem{Code: "overloaded", Message: "the queue is full; try again shortly"}
	case errors.Is(err, context.DeadlineExceeded):
		return http.StatusGatewayTimeout, problem{Code: "deadline_exceeded", Message: "the request's time ran out before its work was done"}
	case errors.Is(err, errShuttingDown):
		return http.StatusServiceUnavailable, problem{Code: "shutting_down", Message: err.Error()}
	case errors.Is(err, errCallerGone):
		return statusCallerGone, problem{Code: "caller_gone", Message: err.Error()}
	case errors.Is(err, evoke.ErrNotFinite):
		return http.StatusInternalServerError, problem{Code: "not_finite", Message: err.Error()}
	default:
		return http.StatusInternalServerError, problem{Code: "internal", Message: "the server failed; its log says why"}
	}
}
