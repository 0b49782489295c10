package server

import (
	"io"
	"net"
	"sync/atomic"
	"time"
)

// lingeringListener lets a refusal reach a client that is still sending. Closing a socket that has
// unread bytes resets the connection, and the client sees that in place of the 413.
type lingeringListener struct{ net.Listener }

func (l lingeringListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		return &lingeringConn{TCPConn: tcp}, nil
	}
	return conn, err
}

type lingeringConn struct {
	*net.TCPConn
	linger atomic.Bool // discard what the client sends, for a short time, before closing
}

func (c *lingeringConn) Close() error {
	if c.linger.Swap(false) && c.CloseWrite() == nil && c.SetReadDeadline(time.Now().Add(5*time.Second)) == nil {
		_, _ = io.Copy(io.Discard, c.TCPConn)
	}
	return c.TCPConn.Close()
}
