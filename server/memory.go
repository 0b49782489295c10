package server

import (
	"context"
	"sync"
)

var errNoMemory = overloadError{"memory", "the requests under way take all the memory that they may"}

// budget bounds the memory of requests, from their headers to the last byte of their replies.
// A quarter is kept for small requests. None counts for more than half, so that any can run, and of the largest one at a time.
type budget struct {
	size int

	mu   sync.Mutex
	used int
}

// claim is one request's part of a budget.
type claim struct {
	budget *budget
	held   int
}

// resize changes nothing if it fails.
func (c *claim) resize(size int) error {
	const small = 1 << 20
	b := c.budget
	size, room := min(size, b.size/2), b.size
	if size > small {
		room -= b.size / 4
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if (size > c.held || c.held == 0) && b.used-c.held+size > room {
		return errNoMemory
	}
	b.used, c.held = b.used-c.held+size, size
	return nil
}

// settle is for memory that has been taken already.
func (c *claim) settle(size int) {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used, c.held = b.used-c.held+size, size
}

type claimKey struct{}

func withClaim(ctx context.Context, c *claim) context.Context {
	return context.WithValue(ctx, claimKey{}, c)
}

// claimMore is for a handler whose reply can be far larger than its request.
func claimMore(ctx context.Context, size int) error {
	c := ctx.Value(claimKey{}).(*claim)
	return c.resize(c.held + size)
}
