// Package benchkit is what the accuracy reports and the timings share.
package benchkit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/command"
)

// Bench is a report under way.
type Bench struct {
	*evoke.Engine
	data string
	Work string // a folder for what a later run can use again
}

// Main runs a report whose arguments are DATA and WORK.
func Main(run func(context.Context, Bench) error) {
	command.Run("DATA WORK", "DATA is the folder of docs/training.md, and WORK keeps vectors between runs", func(args []string) error {
		ctx := context.Background()
		engine, err := evoke.Open(ctx, evoke.Options{Lazy: true})
		if err != nil {
			return err
		}
		return errors.Join(os.MkdirAll(args[1], 0o777), run(ctx, Bench{engine, args[0], args[1]}), engine.Close())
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
