package server

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/evoke-nlp/evoke"
)

// What requests take at their peak, in bytes.
const (
	valueCost       = 24   // a number in a vector, and in the reply's growing buffer
	matchedWordCost = 1000 // its share of a match's map, and its JSON
)

// bodyCost covers a body, its decoded copy and its tokens. The tokeniser takes a hundred times the size of
// a text, but has only a few at a time.
func bodyCost(size int) int { return 4*size + min(128*size, 256<<20) }

// inflatedCost takes gzipped files to be as large as they may be.
func (in JobInput) inflatedCost() int {
	if slices.ContainsFunc(in.Files, func(file upload) bool { return bytes.HasPrefix(file.Content, []byte("\x1f\x8b")) }) {
		return 4 * maxBodyBytes
	}
	return 0
}

func analysisCost(texts []string, include evoke.Include) (cost int) {
	perByte := 16
	if include.Words || include.Vectors {
		perByte = 160
	}
	for _, text := range texts {
		cost += perByte * len(text)
	}
	return cost
}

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
