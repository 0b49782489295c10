package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/syntax"
)

func analyzeCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	var format string
	var include []string
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Find the sentences, verbs and trees of text",
		Long: `Find the sentences, verbs and trees of text.

A FILE is plain text, JSON Lines of {"text"} with an optional "id", or CoNLL-U, and may be gzipped; - is
standard input. Results come in input order, as they are ready.`,
		Example: "  evoke analyze novel.txt --format conllu > novel.conllu\n  evoke analyze articles.jsonl.gz --include words",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) (err error) {
			write, ok := analysisFormats[format]
			if !ok {
				return errors.New("format: must be jsonl or conllu")
			}
			progress := newProgress(cmd.ErrOrStderr()).beside(cmd.OutOrStdout())
			defer progress.close()
			stream := evoke.StreamOptions{Progress: progress.bytes}
			if stream.Include, err = evoke.ParseInclude(include); err != nil {
				return err
			}
			stream.Words = stream.Words || format == "conllu"
			if err := checkInputs(files); err != nil {
				return err
			}
			return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) error {
				out := bufio.NewWriter(cmd.OutOrStdout())
				for result, err := range engine.AnalyzeEach(cmd.Context(), input.reader(cmd).Documents(files...), stream) {
					if err != nil {
						return err
					}
					if err := errors.Join(write(out, result), out.Flush()); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	input.add(cmd)
	cmd.Flags().StringVar(&format, "format", "jsonl", "jsonl, an analysis a line, or conllu")
	cmd.Flags().StringSliceVar(&include, "include", nil, "what jsonl has beyond sentences and verbs: words, vectors")
	return cmd
}

var analysisFormats = map[string]func(io.Writer, evoke.Analysed) error{
	"jsonl": func(w io.Writer, result evoke.Analysed) error {
		type line struct {
			ID corpus.ID `json:"id"`
			evoke.Analysis
		}
		if err := json.MarshalWrite(w, line{result.ID, result.Analysis}); err != nil {
			return err
		}
		_, err := fmt.Fprintln(w)
		return err
	},
	"conllu": func(w io.Writer, result evoke.Analysed) error {
		_, err := io.WriteString(w, syntax.Document{ID: result.ID.String(), Sentences: result.Trees()}.CoNLLU())
		return err
	},
}
