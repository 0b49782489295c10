// Command drill runs the real evoke through overload, bulk work, restarts and kills. It prints what it
// measures, and fails if a bar is missed. docs/bench.md has the bars.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/evoke-nlp/evoke/internal/command"
)

var drills = map[string]struct {
	run    func(*drill, context.Context) error
	length time.Duration
}{
	"soak":    {(*drill).soak, 30 * time.Minute},
	"bulk":    {(*drill).bulk, 3 * time.Minute},
	"rolling": {(*drill).rolling, time.Minute},
	"kills":   {run: (*drill).kills},
}

// drill is one run.
type drill struct {
	evoke  string
	text   string // a corpus file
	length time.Duration
	work   string // a folder for logs and files
	missed int    // bars
}

func main() {
	var d drill
	flag.StringVar(&d.evoke, "evoke", "bin/evoke", "the program to drill; EVOKE_ variables reach it")
	flag.DurationVar(&d.length, "for", 0, "how long to run (default: 30m for soak, 3m for bulk, 1m for rolling)")
	command.Run("soak|bulk|rolling|kills TEXT", "TEXT is a file of English documents", func(args []string) (err error) {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM) // so that no server is left running
		defer stop()
		chosen, ok := drills[args[0]]
		if !ok {
			return fmt.Errorf("there is no drill %q, only soak, bulk, rolling and kills", args[0])
		}
		d.text, d.length = args[1], cmp.Or(d.length, chosen.length)
		if d.work, err = os.MkdirTemp("", "evoke-drill-"); err != nil {
			return err
		}
		if err = cmp.Or(chosen.run(&d, ctx), context.Cause(ctx)); err == nil && d.missed > 0 {
			err = fmt.Errorf("bars missed: %d", d.missed)
		}
		if err != nil {
			return errors.Join(err, fmt.Errorf("the logs and files are in %s", d.work))
		}
		return os.RemoveAll(d.work)
	})
}

// bar prints a finding, and whether it is good enough.
func (d *drill) bar(met bool, format string, args ...any) {
	verdict := "met"
	if !met {
		verdict = "MISSED"
		d.missed++
	}
	fmt.Printf("%-7s%s\n", verdict, fmt.Sprintf(format, args...))
}

// await returns once done says so, or with the cause of ctx's end.
func await(ctx context.Context, interval time.Duration, done func() bool) error {
	for ctx.Err() == nil && !done() {
		pause(ctx, interval)
	}
	return context.Cause(ctx)
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
