package batching

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// rig is a queue whose items are their own lengths, and whose batches take a second of the test's clock.
type rig struct {
	*Queue[string, int]
	mu      sync.Mutex
	batches [][]int
	stuck   atomic.Int32
}

var errBroken = errors.New("broken")

func withRig(t *testing.T, limits Limits, test func(t *testing.T, r *rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { // which also fails if a goroutine is left
		r := &rig{}
		r.Queue = New(Config[string, int]{Limits: limits, Length: func(n int) int { return n }, Run: func(key string, batch []int) error {
			r.mu.Lock()
			r.batches = append(r.batches, batch)
			r.mu.Unlock()
			time.Sleep(time.Second)
			if key == "broken" {
				return errBroken
			}
			return nil
		}, Stuck: func() { r.stuck.Add(1) }})
		defer r.Close()
		test(t, r)
	})
}

// submit returns once the job is in the queue, or refused.
func (r *rig) submit(ctx context.Context, job Job[string, int]) <-chan error {
	result := make(chan error, 1)
	go func() { result <- r.Do(ctx, job) }()
	synctest.Wait()
	return result
}

func (r *rig) expect(t *testing.T, want ...[]int) {
	t.Helper()
	time.Sleep(time.Hour)
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.EqualFunc(r.batches, want, slices.Equal) {
		t.Errorf("batches\n got %v\nwant %v", r.batches, want)
	}
}

func expectResult(t *testing.T, result <-chan error, want error) {
	t.Helper()
	if err := <-result; !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func online(items ...int) Job[string, int] { return Job[string, int]{Items: items} }
func bulk(items ...int) Job[string, int]   { return Job[string, int]{Items: items, Bulk: true} }

var oneWorker = Limits{Workers: 1, Batch: 10, Padded: 15, Capacity: 100}

func TestIdleWorkerStartsAtOnceAndLaterCallersShare(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		start := time.Now()
		first := r.submit(t.Context(), online(1))
		r.submit(t.Context(), online(3))
		r.submit(t.Context(), Job[string, int]{Key: "other", Items: []int{1}})
		r.submit(t.Context(), online(2, 3))
		expectResult(t, first, nil)
		if took := time.Since(start); took != time.Second {
			t.Errorf("a lone request took %s", took)
		}
		r.expect(t, []int{1}, []int{3, 3, 2}, []int{1})
	})
}

func TestIdleWorkersSplitARequest(t *testing.T) {
	withRig(t, Limits{Workers: 2, Batch: 12, Padded: 20, Capacity: 100}, func(t *testing.T, r *rig) {
		r.submit(t.Context(), online(3, 3, 3, 3))
		r.expect(t, []int{3, 3}, []int{3, 3})
	})
}

func TestUnlikeLengthsStayApartAndNoneStarves(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		for _, length := range []int{5, 1, 8, 1, 20, 1} {
			r.submit(t.Context(), online(length))
		}
		r.expect(t, []int{5}, []int{1, 1, 1}, []int{8}, []int{20})
	})
}

func TestOnlineGoesFirstAndBulkAdvances(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		r.submit(t.Context(), bulk(9, 9, 9))
		for range 6 {
			r.submit(t.Context(), online(10))
		}
		b, o := []int{9}, []int{10}
		r.expect(t, b, o, o, o, o, b, o, o, b)
	})
}

func TestAbandonedWorkNeverRuns(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		gone, leave := context.WithCancel(t.Context())
		late, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		running, waiting := r.submit(gone, online(10, 9)), r.submit(late, online(8))
		r.submit(t.Context(), online(7))
		leave()
		expectResult(t, running, context.Canceled)
		expectResult(t, waiting, context.DeadlineExceeded)
		r.expect(t, []int{10}, []int{7})
	})
}

func TestFullQueueRefusesWholeJobsAndRecovers(t *testing.T) {
	withRig(t, Limits{Workers: 1, Batch: 10, Padded: 20, Capacity: 12}, func(t *testing.T, r *rig) {
		r.submit(t.Context(), online(1))
		r.submit(t.Context(), online(10))
		expectResult(t, r.submit(t.Context(), online(2, 2)), ErrFull)
		if n := r.Waiting(); n != 10 {
			t.Errorf("%d tokens wait", n)
		}
		expectResult(t, r.submit(t.Context(), Job[string, int]{Items: []int{3}, Sequel: true}), nil)
		expectResult(t, r.submit(t.Context(), online(2, 2)), nil)
		r.expect(t, []int{1}, []int{10}, []int{3}, []int{2, 2})
	})
}

func TestJobLargerThanTheQueueIsFedAndBlocksNobody(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		var progress []int64
		job := online(slices.Repeat([]int{10}, 50)...)
		job.Progress = func(done, _ int64) { progress = append(progress, done) }
		start := time.Now()
		large := r.submit(t.Context(), job)
		expectResult(t, r.submit(t.Context(), online(1)), nil)
		if took := time.Since(start); took != 2*time.Second {
			t.Errorf("the small request took %s", took)
		}
		expectResult(t, large, nil)
		if len(progress) != 50 || progress[49] != 500 {
			t.Errorf("progress: %v", progress)
		}
	})
}

func TestFailedBatchEndsItsJobsOnly(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		broken := r.submit(t.Context(), Job[string, int]{Key: "broken", Items: []int{10, 9}})
		sound := r.submit(t.Context(), online(1))
		expectResult(t, broken, errBroken)
		expectResult(t, sound, nil)
		r.expect(t, []int{10}, []int{1})
	})
}

func TestCloseFinishesWhatRunsAndFailsWhatWaits(t *testing.T) {
	withRig(t, oneWorker, func(t *testing.T, r *rig) {
		running, waiting := r.submit(t.Context(), online(10)), r.submit(t.Context(), online(9))
		r.Close()
		expectResult(t, running, nil)
		expectResult(t, waiting, ErrClosed)
		expectResult(t, r.submit(t.Context(), online(1)), ErrClosed)
	})
}

func TestBulkWorkSparesAWorkerWhileOnlineWorkKeepsComing(t *testing.T) {
	withRig(t, Limits{Workers: 2, Batch: 10, Padded: 15, Capacity: 100, Spare: 10 * time.Second}, func(t *testing.T, r *rig) {
		latency := func() time.Duration {
			start := time.Now()
			expectResult(t, r.submit(t.Context(), online(1)), nil)
			return time.Since(start)
		}
		batchesIn := func(period time.Duration) int {
			before := r.Waiting()
			time.Sleep(period)
			return (before - r.Waiting()) / 10
		}
		latency() // which meets no bulk work
		r.submit(t.Context(), bulk(slices.Repeat([]int{10}, 1000)...))
		time.Sleep(time.Second / 2)
		if n := batchesIn(3 * time.Second); n != 6 {
			t.Errorf("by itself, bulk work ran %d batches", n)
		}
		latency()
		for range 5 {
			time.Sleep(7300 * time.Millisecond)
			if took := latency(); took != time.Second {
				t.Errorf("an online request took %s", took)
			}
		}
		if n := batchesIn(3 * time.Second); n != 3 {
			t.Errorf("beside online work, it ran %d", n)
		}
		time.Sleep(10 * time.Second)
		if n := batchesIn(3 * time.Second); n != 6 {
			t.Errorf("after online work, it ran %d", n)
		}
	})
}

func TestAQueueIsSaturatedUntilWhatItRefusedWouldFit(t *testing.T) {
	withRig(t, Limits{Workers: 1, Batch: 10, Padded: 20, Capacity: 20}, func(t *testing.T, r *rig) {
		first := r.submit(t.Context(), online(10))
		r.submit(t.Context(), online(9))
		r.submit(t.Context(), online(9))
		before := r.Saturated()
		expectResult(t, r.submit(t.Context(), online(3)), ErrFull)
		during := r.Saturated()
		expectResult(t, first, nil)
		if synctest.Wait(); before || !during || r.Saturated() {
			t.Errorf("before %t, during %t, after %t", before, during, r.Saturated())
		}
	})
}

func TestOnlyABatchThatOutlastsPatienceIsStuck(t *testing.T) {
	for patience, want := range map[time.Duration]int32{0: 0, 900 * time.Millisecond: 2, 1100 * time.Millisecond: 0} {
		withRig(t, Limits{Workers: 1, Batch: 1, Capacity: 10, Patience: patience}, func(t *testing.T, r *rig) {
			r.submit(t.Context(), online(1, 1))
			if r.expect(t, []int{1}, []int{1}); r.stuck.Load() != want {
				t.Errorf("with %s, %d batches were stuck", patience, r.stuck.Load())
			}
		})
	}
}

func TestBulkRequestsAreAdmittedWhileTheirLaneHasRoom(t *testing.T) {
	withRig(t, Limits{Workers: 1, Batch: 10, Padded: 10, Capacity: 80}, func(t *testing.T, r *rig) {
		var last <-chan error
		for i := range bulkPiece {
			if err := r.AdmitBulk(); err != nil {
				t.Fatalf("job %d: %v", i, err)
			}
			last = r.submit(t.Context(), Job[string, int]{Items: []int{10, 10}, Bulk: true, Sequel: true})
		}
		if err := r.AdmitBulk(); !errors.Is(err, ErrFull) {
			t.Errorf("a full lane gave %v", err)
		}
		expectResult(t, last, nil)
		if err := r.AdmitBulk(); err != nil {
			t.Errorf("an empty lane gave %v", err)
		}
	})
}
