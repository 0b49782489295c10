package parallel

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

func TestALoopSparesACoreOnlyWhileAskedTo(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		expect := func(want time.Duration) {
			t.Helper()
			start := time.Now()
			if For(10, func(int) { time.Sleep(time.Second) }); time.Since(start) != want {
				t.Errorf("ten calls of a second took %s, not %s", time.Since(start), want)
			}
		}
		expect(5 * time.Second)
		time.AfterFunc(1500*time.Millisecond, func() { SpareACore(15 * time.Second) })
		expect(8 * time.Second)
		expect(10 * time.Second)
		expect(5 * time.Second)
	})
}
