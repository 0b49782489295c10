package evoke

import (
	"context"
	"io"
	"runtime/debug"
	"sync/atomic"
)

// lazy is a model that loads when it is first wanted. After a failure, the next caller tries again.
type lazy[T io.Closer] struct {
	load   func(context.Context) (T, error)
	turn   chan struct{} // held while loading; unlike a mutex, a caller can stop waiting for it
	loaded atomic.Pointer[T]
}

func newLazy[T io.Closer](load func(context.Context) (T, error)) *lazy[T] {
	return &lazy[T]{load: load, turn: make(chan struct{}, 1)}
}

func (l *lazy[T]) get(ctx context.Context) (model T, err error) {
	if loaded := l.loaded.Load(); loaded != nil {
		return *loaded, nil
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return model, context.Cause(ctx)
	}
	if loaded := l.loaded.Load(); loaded != nil {
		return *loaded, nil
	}
	if model, err = l.load(ctx); err == nil {
		l.loaded.Store(&model)
		debug.FreeOSMemory() // converting the weights leaves much garbage
	}
	return model, err
}

// close frees the model if it was loaded, and keeps it from loading later.
func (l *lazy[T]) close() error {
	l.turn <- struct{}{}
	defer func() { <-l.turn }()
	l.load = func(context.Context) (none T, _ error) { return none, errClosed }
	if loaded := l.loaded.Swap(nil); loaded != nil {
		return (*loaded).Close()
	}
	return nil
}
