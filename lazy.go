package evoke

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"sync/atomic"

	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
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

// fromCheckpoint loads a model that does not need its checkpoint afterwards.
func fromCheckpoint[T io.Closer](open func(context.Context) (*models.Checkpoint, error), load func(*models.Checkpoint, bert.Options) (T, error), options bert.Options) *lazy[T] {
	return newLazy(func(ctx context.Context) (model T, err error) {
		checkpoint, err := open(ctx)
		if err != nil {
			return model, err
		}
		model, err = load(checkpoint, options)
		return model, errors.Join(err, checkpoint.Close())
	})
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

func (l *lazy[T]) preload(ctx context.Context) error {
	_, err := l.get(ctx)
	return err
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
