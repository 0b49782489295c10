package server

import (
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// prefetchedBytes is how much of a body fasthttp reads before any handler runs.
const prefetchedBytes = 8 << 10

// chunked is fasthttp's content length for a body that does not give its own.
const chunked = -1

var errLargeBody = fault.TooLarge("", "the body is above the limit of %d bytes", maxBodyBytes)

// admit returns a request's body, unless the headers already show that there is no room for it.
func (s *Server) admit(c *fiber.Ctx) ([]byte, error) {
	x, conn, length := exchangeOf(c), connectionOf(c), c.Request().Header.ContentLength()
	if encoding := c.Get(fiber.HeaderContentEncoding); encoding != "" && encoding != "identity" {
		return nil, fiber.NewError(http.StatusUnsupportedMediaType, "Content-Encoding is not supported: send the body as it is")
	}
	if length > maxBodyBytes {
		return nil, errLargeBody
	}
	if err := s.connections.occupy(conn); err != nil {
		return nil, err
	}
	if err := x.claim.resize(bodyCost(max(length, 0))); err != nil || length <= 0 && length != chunked {
		return nil, err
	}
	body, err := readBody(c.Request().BodyStream(), length, conn, x.claim)
	x.unread = err != nil
	return body, err
}

func readBody(stream io.Reader, length int, conn *connection, claim *claim) ([]byte, error) {
	body := make([]byte, 0, max(length, 0))
	for len(body) != length {
		if len(body) == cap(body) {
			body = slices.Grow(body, max(len(body)/2, prefetchedBytes))
		}
		if len(body)%pace == 0 {
			_ = conn.SetReadDeadline(time.Now().Add(conn.patience)) // if that fails, so does the read
		}
		n, err := stream.Read(body[len(body):min(cap(body), len(body)/pace*pace+pace)])
		body = body[:len(body)+n]
		switch {
		case len(body) > maxBodyBytes:
			return nil, errLargeBody
		case errors.Is(err, io.EOF) && (length == chunked || length == len(body)):
			return body, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, fiber.NewError(http.StatusRequestTimeout, "the body came too slowly")
		case err != nil:
			return nil, fault.Invalid("", "the body is cut short, or its chunks are malformed")
		case length == chunked:
			if err := claim.resize(bodyCost(len(body))); err != nil {
				return nil, err
			}
		}
	}
	return body, nil
}
