package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

var spareThreads atomic.Int64

// Cores returns how many the process may use. It follows a container's CPU quota.
func Cores() int { return runtime.GOMAXPROCS(0) - int(spareThreads.Load()) }

// KeepSpareThreads lets Go run more threads than Cores. Otherwise, while every core computes, it looks at the
// network only once in 10 ms, and makes each goroutine that wakes wait as long again. The kernel does neither.
var KeepSpareThreads = sync.OnceFunc(func() {
	const spare = 2
	runtime.GOMAXPROCS(Cores() + spare)
	spareThreads.Store(spare)
})
