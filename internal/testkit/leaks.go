package testkit

import (
	"testing"

	"go.uber.org/goleak"
)

// RunWithoutLeaks is the TestMain of a package whose tests start servers. It fails if a goroutine is left.
func RunWithoutLeaks(m *testing.M) {
	// fasthttp keeps one clock for the process, and a cleaner that sleeps out its last ten seconds.
	goleak.VerifyTestMain(m,
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp.updateServerDate.func1"),
		goleak.IgnoreAnyFunction("github.com/valyala/fasthttp.(*workerPool).Start.func2"))
}
