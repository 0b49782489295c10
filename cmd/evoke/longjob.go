package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// longJob is what a command needs that embeds a corpus.
type longJob struct {
	*evoke.Engine
	input    evoke.Corpus
	progress evoke.Progress
}

// runJob opens files of text, of targets or shards, and then the engine.
func (f *inputFlags) runJob(cmd *cobra.Command, options *evoke.Options, files []string, run func(longJob) error) (err error) {
	var input evoke.Corpus
	if shards := shardsAmong(files); len(shards) > 0 {
		if input.Shards, err = shard.Open(shards...); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, input.Shards.Close()) }()
	} else if input, err = f.corpus(cmd, files); err != nil {
		return err
	}
	return withProgress(cmd, options, func(engine *evoke.Engine, progress evoke.Progress) error {
		return run(longJob{engine, input, progress})
	})
}

func withProgress(cmd *cobra.Command, options *evoke.Options, run func(*evoke.Engine, evoke.Progress) error) error {
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.close()
	return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) error { return run(engine, progress.step) })
}

// shardsAmong returns all the paths if any is a shard. A folder with no text stands for its finished shards.
func shardsAmong(paths []string) (files []string) {
	for _, path := range paths {
		entries, _ := os.ReadDir(path) // there are none unless it is a folder
		var shards []string
		for _, entry := range entries {
			if file := filepath.Join(path, entry.Name()); isShard(file) && !strings.HasSuffix(file, shard.DraftSuffix) {
				shards = append(shards, file)
			}
		}
		if shards == nil || hasText(path) {
			shards = []string{path}
		}
		files = append(files, shards...)
	}
	if !slices.ContainsFunc(files, isShard) {
		return nil
	}
	return files
}

// isShard goes by the name too, for a file that is cut off within its header.
func isShard(path string) bool { return strings.HasSuffix(path, ".shard") || shard.Format.Is(path) }

func hasText(folder string) bool {
	files, _, _ := corpus.Reader{}.Files(folder) // which fails if there are none
	return slices.ContainsFunc(files, func(file string) bool { return !isShard(file) })
}

// corpus reads files through once beforehand where it can, to find a bad row before a long run and not in the middle of it.
func (f *inputFlags) corpus(cmd *cobra.Command, files []string) (input evoke.Corpus, err error) {
	if err := corpusFiles(cmd, files); err != nil {
		return input, err
	}
	reader, again := f.reader(cmd), true
	for _, file := range files {
		info, err := os.Stat(file)
		again = again && file != "-" && (err != nil || info.IsDir() || info.Mode().IsRegular())
	}
	if again {
		for entry, err := range reader.Entries(files...) {
			if err = errors.Join(err, cmd.Context().Err()); err != nil {
				return input, err
			}
			input.Count(entry)
		}
		reader.OnLeftOut = nil
	}
	input.Entries = reader.Entries(files...)
	return input, nil
}
