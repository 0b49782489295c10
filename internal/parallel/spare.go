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

// takesSpareCore counts one core for the loop's caller.
func takesSpareCore(cores int) bool {
	until := spareUntil.Load()
	return until != nil && helping.Load() >= int64(cores-1) && time.Now().Before(*until)
}
