package corpus

import (
	"errors"
	"iter"
)

// sequence turns a function that reads values into a sequence that ends with its error, if any.
func sequence[T any](read func(use func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		errStopped := errors.New("stopped")
		err := read(func(value T) error {
			if !yield(value, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			var none T
			yield(none, err)
		}
	}
}

// Each yields values that are already in memory.
func Each[T any](values []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, value := range values {
			if !yield(value, nil) {
				return
			}
		}
	}
}
