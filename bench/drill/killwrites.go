package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// rehearsed is a step as it goes when nothing is killed.
type rehearsed struct {
	step
	took          time.Duration
	before, after string // the inventory's content
}

// killWrites goes round the script, and kills the writer in about every other step. The inventory must then be
// exactly as in the rehearsal: after the step if that was acknowledged, and otherwise before it or after.
func (d *drill) killWrites(ctx context.Context, title string, kills int, w writer, script []step) error {
	defer w.close()
	steps, err := d.rehearse(ctx, w, slices.DeleteFunc(slices.Clone(script), func(s step) bool { return w.name(s) == "" }))
	if err != nil {
		return err
	}
	var killed, midWrite, acknowledged, mostLeft int
	// A last round is undisturbed, and must clear up what the others left.
	for done, end := 0, len(steps); done < end; {
		s, kill := steps[done%len(steps)], killed < kills && rand.N(2) == 0
		outcome, err := d.take(ctx, w, s, kill)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name(s.step), err)
		}
		if outcome.killed {
			killed, end = killed+1, 0
			mostLeft = max(mostLeft, len(d.leftovers()))
		}
		if outcome.midWrite {
			midWrite++
		}
		if outcome.acknowledged {
			acknowledged++
		}
		switch content, err := d.content(); {
		case err != nil:
			return fmt.Errorf("after %d kills, at %s: %w", killed, w.name(s.step), err)
		case content == s.after:
			done++
		case outcome.acknowledged || content != s.before:
			return fmt.Errorf("after %d kills, at %s (%+v): a write is lost or half done", killed, w.name(s.step), outcome)
		}
		if killed < kills || end == 0 {
			end = (done/len(steps) + 2) * len(steps)
		}
	}
	d.bar(midWrite > 0, "%s: %d kills, %d of them within a transaction; the inventory was sound, with all %d acknowledged writes", title, killed, midWrite, acknowledged)
	d.bar(len(d.leftovers()) == 0, "%s: at most %d other files beside it, and at the end %v", title, mostLeft, d.leftovers())
	return nil
}

// rehearse goes round twice, so that the first step starts from what the last leaves.
func (d *drill) rehearse(ctx context.Context, w writer, script []step) ([]rehearsed, error) {
	steps, content := make([]rehearsed, len(script)), ""
	for i := range 2 * len(script) {
		s := &steps[i%len(script)]
		s.step, s.before = script[i%len(script)], content
		outcome, err := d.take(ctx, w, *s, false)
		if err == nil {
			content, err = d.content()
		}
		if err != nil {
			return nil, fmt.Errorf("rehearsing %s: %w", w.name(s.step), err)
		}
		s.took, s.after = outcome.took, content
	}
	return steps, nil
}

type outcome struct {
	killed, midWrite, acknowledged bool
	took                           time.Duration
}

// take kills either at any moment of a step, or just after it has begun to write, which is a small part of most.
func (d *drill) take(ctx context.Context, w writer, s rehearsed, kill bool) (o outcome, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	earlier := d.unfinished()
	isWriting := func() bool { return !slices.Contains([]string{"", earlier}, d.unfinished()) }
	p, finish, err := w.begin(ctx, s.step)
	if err != nil {
		return o, err
	}
	underWay, over := context.WithCancel(ctx)
	var killer sync.WaitGroup
	if kill {
		killer.Go(func() {
			delay := rand.N(s.took)
			if rand.N(2) == 0 {
				_ = await(underWay, 100*time.Microsecond, isWriting) // it fails if the step is over
				delay = rand.N(min(s.took, 3*time.Millisecond))
			}
			if pause(underWay, delay); underWay.Err() == nil {
				p.kill()
				o.killed, o.midWrite = p.wasKilled(), isWriting()
			}
		})
	}
	start, err := time.Now(), finish()
	o.took, o.acknowledged = time.Since(start), err == nil
	over()
	if killer.Wait(); o.killed {
		return o, context.Cause(ctx)
	}
	return o, err
}
