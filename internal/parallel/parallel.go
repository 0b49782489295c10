// Package parallel spreads a loop over the cores that the process may use.
package parallel

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// For calls do(i) for each i in [0, n), in no fixed order, and returns when all calls have.
func For(n int, do func(i int)) {
	var next atomic.Int64
	cores := Cores()
	step := func() (more bool) {
		i := int(next.Add(1) - 1)
		if i < n {
			do(i)
		}
		return i < n
	}
	var helpers sync.WaitGroup
	for range min(n, cores) - 1 {
		helpers.Go(func() {
			for helping.Add(1); !leaveIfOnSpareCore(cores); {
				if !step() {
					helping.Add(-1)
					return
				}
			}
		})
	}
	for more := true; more; {
		more = step()
	}
	helpers.Wait()
}

// Runs is For over consecutive numbers, up to size at a time. to is exclusive.
func Runs(n, size int, do func(from, to int)) {
	For((n+size-1)/size, func(r int) { do(r*size, min(r*size+size, n)) })
}

// Try is For with calls that can fail. It returns the error of the lowest i, and starts no later call
// after that, nor any once ctx has ended.
func Try(ctx context.Context, n int, do func(i int) error) error {
	errs := make([]error, n)
	var failed atomic.Pointer[int]
	For(n, func(i int) {
		if at := failed.Load(); at != nil && *at < i {
			return
		}
		if errs[i] = context.Cause(ctx); errs[i] == nil {
			errs[i] = do(i)
		}
		if errs[i] != nil {
			failed.CompareAndSwap(nil, new(i))
		}
	})
	return cmp.Or(errs...)
}
