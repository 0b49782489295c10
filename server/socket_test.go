package server_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// socket is a client that a test drives byte by byte.
type socket struct {
	net.Conn
	replies *bufio.Reader
}

// dial opens a connection, and sends the start of a request.
func (h *harness) dial(t *testing.T, start string) socket {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(h.url, "http://"))
	testkit.Must(t, err)
	t.Cleanup(func() { conn.Close() })
	testkit.Must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	s := socket{conn, bufio.NewReader(conn)}
	s.say(t, start)
	return s
}

// head is that of a request with a body of so many bytes.
func head(route string, length int) string {
	return fmt.Sprintf("%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", route, length)
}

func (s socket) say(t *testing.T, text string) {
	t.Helper()
	_, err := io.WriteString(s, text)
	testkit.Must(t, err)
}

// expect reads a reply, and reports whether the server means to close the connection.
func (s socket) expect(t *testing.T, status int, want string) (closing bool) {
	t.Helper()
	response, err := http.ReadResponse(s.replies, nil)
	testkit.Must(t, err)
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || response.StatusCode != status || !strings.Contains(string(body), want) {
		t.Fatalf("got %d %.300s, %v; want %d with %s", response.StatusCode, body, err, status, want)
	}
	return response.Close
}

func (s socket) expectEnd(t *testing.T) {
	t.Helper()
	if rest, err := io.ReadAll(s.replies); len(rest) > 0 || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("the connection goes on with %.300q, %v", rest, err)
	}
}
