package parallel

import (
	"sync/atomic"
	"time"
)

// Like the cores, these belong to the whole process.
var (
	helping    atomic.Int64 // goroutines that loops have started
	spareUntil atomic.Pointer[time.Time]
)

// SpareACore makes loops, those under way too, leave one core alone for a time. Goroutines have no
// priorities, so a request would otherwise take turns with them.
func SpareACore(period time.Duration) { spareUntil.Store(new(time.Now().Add(period))) }

// leaveIfOnSpareCore counts one core for the loop's caller. Of several that ask at once, only one leaves.
func leaveIfOnSpareCore(cores int) bool {
	until, n := spareUntil.Load(), helping.Load()
	return until != nil && n >= int64(cores-1) && time.Now().Before(*until) && helping.CompareAndSwap(n, n-1)
}
