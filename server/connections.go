package server

import (
	"errors"
	"net"
	"sync"
	"syscall"
	"time"

	"github.com/valyala/fasthttp"
)

// spareConnections are those beyond the limit, on which a probe can be answered and anything else refused.
const spareConnections = 128

var errTooManyConnections = overloadError{"connections", "too many requests are under way"}

// connections keeps to a limit without ever leaving a client in the kernel's backlog, where a probe would time out.
// Only so many may hold a request that has been admitted. When the spare ones are taken too, each new connection
// puts out the one that has gone longest without such a request.
type connections struct {
	limit    int
	patience time.Duration

	mu      sync.Mutex
	open    map[*connection]bool // true while it holds such a request
	busy    int                  // how many do
	serving int                  // goroutines, which may outlive their connection
}

func newConnections(limit int, patience time.Duration) *connections {
	return &connections{limit: limit, patience: patience, open: map[*connection]bool{}}
}

type countingListener struct {
	net.Listener
	*connections
}

func (cs *connections) listen(listener net.Listener) net.Listener {
	return countingListener{listener, cs}
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	for errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) { // fasthttp would stop for good
		time.Sleep(10 * time.Millisecond)
		conn, err = l.Listener.Accept()
	}
	if err != nil {
		return nil, err
	}
	return l.add(conn), nil
}

func (cs *connections) add(conn net.Conn) *connection {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if len(cs.open) >= cs.limit+spareConnections {
		var oldest *connection
		for c, busy := range cs.open {
			if !busy && (oldest == nil || c.since.Before(oldest.since)) {
				oldest = c
			}
		}
		cs.close(oldest)
	}
	c := &connection{Conn: conn, patience: cs.patience, idle: true, since: time.Now()}
	cs.open[c] = false
	cs.serving++
	return c
}

// follow is fasthttp's ConnState.
func (cs *connections) follow(conn net.Conn, state fasthttp.ConnState) {
	c := conn.(*connection)
	cs.mu.Lock()
	defer cs.mu.Unlock()
	switch state {
	case fasthttp.StateActive:
		c.idle, c.since = false, time.Now()
	case fasthttp.StateIdle:
		c.idle, c.since = true, time.Now()
		cs.release(c)
	case fasthttp.StateClosed:
		cs.forget(c)
		cs.serving--
	}
}

// occupy keeps a connection from being put out until its reply has been written.
func (cs *connections) occupy(c *connection) error {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if _, isOpen := cs.open[c]; !isOpen {
		return errCallerGone
	}
	if cs.busy >= cs.limit {
		return errTooManyConnections
	}
	cs.open[c] = true
	cs.busy++
	return nil
}

// vacate is for a connection that will only be closed, which takes a while if its client is still sending.
func (cs *connections) vacate(c *connection) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.release(c)
}

func (cs *connections) release(c *connection) {
	if cs.open[c] {
		cs.open[c] = false
		cs.busy--
	}
}

func (cs *connections) forget(c *connection) {
	cs.release(c)
	delete(cs.open, c)
}

func (cs *connections) close(c *connection) {
	cs.forget(c)
	go c.Conn.Close() // which waits for a read under way to notice
}

func (cs *connections) count() int {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	return len(cs.open)
}

// closeAsTheyIdle returns when none is left. One that has just been opened or answered may have a request on its way.
func (cs *connections) closeAsTheyIdle() {
	const grace = 500 * time.Millisecond
	for cs.closeIf(func(c *connection) bool { return c.idle && time.Since(c.since) > grace }) > 0 {
		time.Sleep(10 * time.Millisecond)
	}
}

func (cs *connections) closeAll() { cs.closeIf(func(*connection) bool { return true }) }

func (cs *connections) closeIf(wanted func(*connection) bool) (serving int) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	for c := range cs.open {
		if wanted(c) {
			cs.close(c)
		}
	}
	return cs.serving
}
