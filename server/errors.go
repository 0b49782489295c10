package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/gofiber/fiber/v2"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/database"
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

// overloadError is a 429 for another limit than the queue's. Its reason names the limit in the metrics.
type overloadError struct{ reason, message string }

func (e overloadError) Error() string { return e.message }

// replyWithError is the one place where an error becomes a status, a public message and a log line.
func (s *Server) replyWithError(c *fiber.Ctx, x *exchange, err error) error {
	status, p := explain(err)
	if x.reason = p.Code; status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		c.Set(fiber.HeaderRetryAfter, "1")
	}
	if overload, ok := errors.AsType[overloadError](err); ok {
		x.reason = overload.reason
	}
	if status == http.StatusInternalServerError || status == http.StatusInsufficientStorage {
		s.Log.Error("request failed", append(x.logFields(), redacted(err))...)
	}
	return send(c, status, errorReply{p})
}

var quoted = regexp.MustCompile(`"(\\.|[^"\\])*"`)

// redacted is an error for the log, less what it quotes, which is how users' words get into errors.
func redacted(err error) zap.Field {
	return zap.String("error", quoted.ReplaceAllString(err.Error(), `"…"`))
}

func (s *Server) recoverPanic(c *fiber.Ctx) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = panicked(reason)
		}
	}()
	return c.Next()
}

func panicked(reason any) error { return fmt.Errorf("panic: %v\n%s", reason, debug.Stack()) }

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
	if input, ok := errors.AsType[*fault.Error](err); ok {
		status, p = refusals[input.Kind].status, problem{Code: refusals[input.Kind].code, Message: input.Error()}
		if input.List != "" {
			p.Index = &input.Index
		}
		return status, p
	}
	if refusal, ok := errors.AsType[*fiber.Error](err); ok {
		code := strings.ReplaceAll(strings.ToLower(http.StatusText(refusal.Code)), " ", "_")
		return refusal.Code, problem{Code: code, Message: refusal.Message}
	}
	switch {
	case errors.Is(err, evoke.ErrOverloaded), errors.As(err, new(overloadError)):
		return http.StatusTooManyRequests, problem{Code: "overloaded", Message: err.Error() + "; try again shortly"}
	case errors.Is(err, errStarting):
		return http.StatusServiceUnavailable, problem{Code: "starting", Message: err.Error()}
	case errors.Is(err, evoke.ErrBroken):
		return http.StatusServiceUnavailable, problem{Code: "broken", Message: "the device has stopped working; the server's log says why"}
	case isOutOfDisk(err):
		return http.StatusInsufficientStorage, problem{Code: "disk_full", Message: "the server's disk is full"}
	case errors.Is(err, errCallersDeadline):
		return http.StatusRequestTimeout, problem{Code: "deadline_exceeded", Message: err.Error()}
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

func isOutOfDisk(err error) bool {
	err = database.Explain(err)
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
