package batching

import (
	"context"
	"testing"

	"pgregory.net/rapid"
)

type item struct {
	job    *Job[int, *item]
	length int
	runs   int
}

func TestEveryAdmittedItemRunsOnceWithinTheLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := &lanes[int, *item]{Limits: Limits{
			Batch: rapid.IntRange(1, 40).Draw(t, "batch"), Padded: rapid.IntRange(1, 80).Draw(t, "padded"), Capacity: rapid.IntRange(1, 300).Draw(t, "capacity"),
		}}
		wantRuns := map[*item]int{}
		take := func(idle int) bool {
			b := l.take(idle)
			if b != nil {
				checkBatch(t, l.Limits, b)
				l.finish(b, nil)
			}
			return b != nil
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				job := &Job[int, *item]{Key: rapid.IntRange(0, 1).Draw(t, "key"), Bulk: rapid.Bool().Draw(t, "bulk")}
				for _, length := range rapid.SliceOfN(rapid.IntRange(1, 30), 1, 12).Draw(t, "lengths") {
					job.Items = append(job.Items, &item{job: job, length: length})
				}
				admitted := l.admit(newTicket(context.Background(), *job, func(i *item) int { return i.length }))
				for _, i := range job.Items {
					if wantRuns[i] = 0; admitted {
						wantRuns[i] = 1
					}
				}
			},
			"take": func(t *rapid.T) {
				if waiting := l.waiting(); take(rapid.IntRange(1, 3).Draw(t, "idle")) != (waiting > 0) {
					t.Fatalf("%d tokens wait, and a worker was told otherwise", waiting)
				}
			},
		})
		for l.waiting() > 0 {
			take(1)
		}
		for i, want := range wantRuns {
			if i.runs != want {
				t.Fatalf("an item ran %d times, not %d", i.runs, want)
			}
		}
		if l.online.held != 0 || l.bulk.held != 0 {
			t.Fatalf("an empty queue holds %d and %d", l.online.held, l.bulk.held)
		}
	})
}

func checkBatch(t *rapid.T, limits Limits, b *batch[int, *item]) {
	tokens, longest := 0, 0
	for _, i := range b.items {
		i.runs++
		tokens, longest = tokens+i.length, max(longest, i.length)
		if first := b.items[0].job; i.job.Key != b.key || i.job != first && (i.job.Bulk || first.Bulk) {
			t.Fatal("a batch mixes keys, or bulk work with other work")
		}
	}
	if len(b.items) == 0 || len(b.items) > 1 && (tokens > limits.Batch || len(b.items)*longest > limits.Padded) {
		t.Fatalf("%d items with %d tokens, the longest %d", len(b.items), tokens, longest)
	}
}
