package evoke

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestLazyLoadsOnceAndRetriesAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loads, errOffline := 0, errors.New("offline")
		l := newLazy(func(context.Context) (io.Closer, error) {
			time.Sleep(time.Minute)
			if loads++; loads == 1 {
				return nil, errOffline
			}
			return io.NopCloser(nil), nil
		})
		expect := func(ctx context.Context, want error) {
			if _, err := l.get(ctx); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		expect(t.Context(), errOffline)

		go expect(t.Context(), nil)
		synctest.Wait()
		hurried, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		expect(hurried, context.DeadlineExceeded)
		expect(t.Context(), nil)

		if err := l.close(); err != nil || loads != 2 {
			t.Errorf("%d loads, %v", loads, err)
		}
		expect(t.Context(), errClosed)
	})
}
