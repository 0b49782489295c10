package main

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
)

// stream is a command's work on documents, whose results it writes in order, as they are ready.
type stream struct {
	documents iter.Seq2[evoke.Document, error]
	include   evoke.Include
	write     func(io.Writer, evoke.Analysed) error
	header    string
}

func (s stream) run(cmd *cobra.Command, options evoke.Options) error {
	progress := newProgress(cmd.ErrOrStderr()).beside(cmd.OutOrStdout())
	defer progress.close()
	return withEngine(cmd.Context(), options, func(engine *evoke.Engine) error {
		out := bufio.NewWriter(cmd.OutOrStdout())
		_, _ = out.WriteString(s.header) // Flush reports an error
		for result, err := range engine.AnalyzeEach(cmd.Context(), s.documents, evoke.StreamOptions{Include: s.include, Progress: progress.bytes}) {
			if err == nil {
				err = errors.Join(s.write(out, result), out.Flush())
			}
			if err != nil {
				return err
			}
		}
		return out.Flush()
	})
}

var wordsAndRelations = evoke.Include{Words: true, Relations: true}
