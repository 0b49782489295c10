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
	out      io.Writer
	terminal bool

	task    string
	bar     *progressbar.ProgressBar
	printed time.Time
}

func newProgress(out io.Writer) *progress {
	file, ok := out.(*os.File)
	return &progress{out: out, printed: time.Now(), terminal: ok && term.IsTerminal(int(file.Fd()))}
}

func (p *progress) download(file string, done, total int64) {
	if total > 1<<20 { // the small files are there at once
		p.show("fetching "+file, done, total, progressbar.OptionShowBytes(true))
	}
}

func (p *progress) tokens(done, total int64) {
	p.show("embedding", done, total, progressbar.OptionShowIts(), progressbar.OptionSetItsString("tokens"))
}

func (p *progress) show(task string, done, total int64, units ...progressbar.Option) {
	if !p.terminal {
		if done == total || time.Since(p.printed) > 10*time.Second {
			p.printed = time.Now()
			fmt.Fprintf(p.out, "%s: %d%%\n", task, 100*done/total)
		}
		return
	}
	if task != p.task {
		p.task, p.bar = task, progressbar.NewOptions64(total, append(units,
			progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(task), progressbar.OptionFullWidth(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())...)
	}
	_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
}
