// Package avx512 has the steps of a transformer layer for x86 processors with AVX-512 VNNI.
//
// ONNX Runtime's products are as fast as these, but it makes a separate pass over memory for each scale,
// bias, mask and activation around them, and pads for attention. Here those happen while a tile is in cache.
// Every result is a function of its own row, or sequence, alone.
package avx512

import (
	"sync"

	"golang.org/x/sys/cpu"
)

// Available reports whether this processor can run the package.
func Available() bool { return cpu.X86.HasAVX512VNNI }

// scratch lends memory to one call at a time.
type scratch[E any] struct{ pool sync.Pool }

// get returns n elements of any value.
func (s *scratch[E]) get(n int) *[]E {
	if kept, ok := s.pool.Get().(*[]E); ok && cap(*kept) >= n {
		*kept = (*kept)[:n]
		return kept
	}
	return new(make([]E, n))
}

func (s *scratch[E]) put(memory *[]E) { s.pool.Put(memory) }

// steps returns how many steps of a size cover n.
func steps(n, size int) int { return (n + size - 1) / size }
