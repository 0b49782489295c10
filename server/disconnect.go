package server

import (
	"context"
	"errors"
	"net"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

var errCallerGone = errors.New("the caller closed the connection")

// whileConnected returns a context that ends when the peer closes conn, which Fiber never notices.
// It looks at intervals, so a quick request costs one stopped timer. They grow, or a full queue would
// spend a tenth of a core on looking.
func whileConnected(parent context.Context, conn *connection) (ctx context.Context, stop func()) {
	const longest = 400 * time.Millisecond
	interval := 25 * time.Millisecond
	ctx, cancel := context.WithCancelCause(parent)
	var look func()
	look = func() {
		switch {
		case ctx.Err() != nil:
		case hungUp(conn.Conn):
			cancel(errCallerGone)
		default:
			interval = min(2*interval, longest)
			time.AfterFunc(interval, look)
		}
	}
	first := time.AfterFunc(interval, look)
	return ctx, func() {
		first.Stop()
		cancel(nil)
	}
}

// hungUp peeks, so that the bytes of a next request stay where they are.
func hungUp(conn net.Conn) (gone bool) {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return false
	}
	raw, err := socket.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) {
			n, _, err := unix.Recvfrom(int(fd), make([]byte, 1), unix.MSG_PEEK|unix.MSG_DONTWAIT)
			gone = n == 0 && err == nil || errors.Is(err, unix.ECONNRESET)
		})
	}
	return gone || err != nil
}
