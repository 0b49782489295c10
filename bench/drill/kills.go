package main

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// tinyModel keeps each start short, so that most kills come during a write.
var tinyModel = testkit.Path("testdata", "tiny-bert")

// kills sends a hundred SIGKILLs to writes and downloads. A file that is lost or corrupt ends the drill at once, and is kept to look at.
func (d *drill) kills(ctx context.Context) error {
	steps, err := d.script()
	if err != nil {
		return err
	}
	if err := d.killWrites(ctx, "HTTP", 36, &httpWriter{drill: d}, steps); err != nil {
		return err
	}
	if err := d.killWrites(ctx, "command line", 36, commandWriter{d}, steps); err != nil {
		return err
	}
	if err := d.killDownloads(ctx, 28); err != nil {
		return err
	}
	return d.killLoads(ctx, 5)
}

// killLoads kills servers as they write their graphs. The next to start must clear up after them.
func (d *drill) killLoads(ctx context.Context, kills int) error {
	temporary := func() []string { return namesIn(d.tempDir()) }
	for range kills {
		earlier := temporary()
		p, err := d.start(nil, "serve", "--listen", "127.0.0.1:0", "--model", tinyModel)
		if err != nil {
			return err
		}
		soon, cancel := context.WithTimeout(ctx, 5*time.Second)
		_ = await(soon, 100*time.Microsecond, func() bool { // it fails if no new file is seen
			return slices.ContainsFunc(temporary(), func(name string) bool { return !slices.Contains(earlier, name) })
		})
		p.kill()
		cancel()
	}
	left := len(temporary())
	s, err := d.serve(ctx, "", "--model", tinyModel)
	if err != nil {
		return err
	}
	s.kill()
	d.bar(left > 0 && len(temporary()) == 0, "start-up: %d more kills; in TMPDIR after them %d files, and after the next start %v", kills, left, temporary())
	return nil
}

func namesIn(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), "*") // only a bad pattern fails
	return names
}
