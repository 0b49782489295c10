package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows one task at a time: as a bar on a terminal, and as a line now and then in a log.
type progress struct {
	out io.Writer

	task    string
	bar     *progressbar.ProgressBar
	printed time.Time
}

func newProgress(out io.Writer) *progress { return &progress{out: out, printed: time.Now()} }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// beside silences progress if results go to a terminal meanwhile, where the two would mix.
func (p *progress) beside(results io.Writer) *progress {
	if isTerminal(results) {
		p.out = io.Discard
	}
	return p
}

func (p *progress) download(file string, done, total int64) {
	if total > 1<<20 { // the small files are there at once
		p.show("fetching "+file, done, total, progressbar.OptionShowBytes(true))
	}
}

// step is an evoke.Progress.
func (p *progress) step(name string, done, total int64) {
	switch {
	case total > 0:
		p.show(name, done, total)
	case isTerminal(p.out):
		p.show(name, done, -1, progressbar.OptionSetSpinnerChangeInterval(0))
	default:
		p.log(false, "%s\n", name)
	}
}

// bytes follows a stream, whose length is not known.
func (p *progress) bytes(done int64) {
	if !isTerminal(p.out) {
		p.log(false, "analysing: %.2f MB\n", float64(done)/1e6)
		return
	}
	p.show("analysing", done, -1, progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetSpinnerChangeInterval(0))
}

func (p *progress) show(task string, done, total int64, units ...progressbar.Option) {
	if !isTerminal(p.out) {
		p.log(done == total, "%s: %d%%\n", task, 100*done/total)
		return
	}
	if task != p.task {
		p.close()
		p.task, p.bar = task, progressbar.NewOptions64(total, append(units,
			progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(task), progressbar.OptionFullWidth(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())...)
	}
	_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) log(always bool, format string, args ...any) {
	if always || time.Since(p.printed) > 10*time.Second {
		p.printed = time.Now()
		fmt.Fprintf(p.out, format, args...)
	}
}

// close clears the bar, if there is one.
func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
