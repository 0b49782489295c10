package server

import (
	"io"
	"net"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"
)

// pace is how many bytes a client must send or take within each Options.ClientTimeout.
const pace = 1 << 20

// connection is a client's socket.
type connection struct {
	net.Conn
	patience time.Duration
	linger   bool // the client may still be sending

	// The lock of connections guards these.
	idle  bool      // it has sent nothing of a next request
	since time.Time // when idle last changed
}

func connectionOf(c *fiber.Ctx) *connection { return c.Context().Conn().(*connection) }

// Write gives up on a client that is slow to read, whose reply would otherwise hold its memory.
func (c *connection) Write(reply []byte) (written int, err error) {
	for part := range slices.Chunk(reply, pace) {
		if err := c.SetWriteDeadline(time.Now().Add(c.patience)); err != nil {
			return written, err
		}
		n, err := c.Conn.Write(part)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// Close lets a refusal reach a client that is still sending. Closing a socket that has unread
// bytes resets the connection, and the client sees that in place of the reply.
func (c *connection) Close() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok && c.linger && tcp.CloseWrite() == nil {
		c.discardBody()
	}
	return c.Conn.Close()
}

func (c *connection) discardBody() {
	const patience = 5 * time.Second
	for range 4 * maxBodyBytes / pace {
		_ = c.SetReadDeadline(time.Now().Add(patience)) // if that fails, so does the read
		if _, err := io.CopyN(io.Discard, c.Conn, pace); err != nil {
			return
		}
	}
}
