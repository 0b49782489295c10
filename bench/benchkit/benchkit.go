// Package benchkit is what the accuracy reports and the drills share.
package benchkit

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// Bench is a report under way.
type Bench struct {
	*evoke.Engine
	data string
	Work string // a folder for what a later run can use again
}

// Command runs a program that takes so many arguments after its flags, and exits with 1 if it fails.
func Command(usage string, arguments int, run func(context.Context) error) {
	if flag.Parse(); flag.NArg() != arguments {
		fmt.Fprintln(os.Stderr, "usage: [flags]", usage)
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Main runs a report whose arguments are DATA and WORK.
func Main(run func(context.Context, Bench) error) {
	Command("DATA WORK    DATA is the folder of docs/training.md, and WORK keeps vectors between runs", 2, func(ctx context.Context) error {
		engine, err := evoke.Open(ctx, evoke.Options{Lazy: true})
		if err != nil {
			return err
		}
		return errors.Join(os.MkdirAll(flag.Arg(1), 0o777), run(ctx, Bench{engine, flag.Arg(0), flag.Arg(1)}), engine.Close())
	})
}

// FrameNet returns the path of one of the files of labelled targets: dev, test, extra or rest.
func (b Bench) FrameNet(part string) string {
	return filepath.Join(b.data, "framenet", part+".jsonl.gz")
}

// Embedded returns WORK/name.shard, which it first makes of some parts of FrameNet if need be.
func (b Bench) Embedded(ctx context.Context, name, method string, parts ...string) (*shard.Set, error) {
	files, path := make([]string, len(parts)), filepath.Join(b.Work, name+".shard")
	for i, part := range parts {
		files[i] = b.FrameNet(part)
	}
	fmt.Fprintln(os.Stderr, "embedding", path, "unless it is there")
	err := b.WriteShard(ctx, evoke.Corpus{Entries: corpus.Reader{}.Entries(files...)}, shard.Whole,
		evoke.InduceOptions{Settings: frames.Settings{Method: method}}, evoke.Output{Path: path})
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	return shard.Open(path)
}
