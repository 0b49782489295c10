package parallel

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestTryStopsEarlyWithTheLowestError(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int64
		err := Try(t.Context(), 1000, func(i int) error {
			calls.Add(1)
			time.Sleep(time.Second / time.Duration(i+1)) // so that later calls fail first
			if i < 2 {
				return nil
			}
			return fmt.Errorf("call %d", i)
		})
		if err.Error() != "call 2" || calls.Load() > 4 {
			t.Errorf("got %v after %d calls", err, calls.Load())
		}
	})
}
