package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/syntax"
)

func evalParseCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:   "parse FILE...",
		Short: "Score the analyser, from raw text, against a treebank in CoNLL-U",
		Long: `Score the analyser, from raw text, against a treebank in CoNLL-U.

The analyser gets each document's text with its paragraph breaks, and neither its sentences nor its words.
Scores are F1, as in the CoNLL 2018 shared task.`,
		Example: "  evoke eval parse en_ewt-ud-test.conllu",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			gold, texts, err := readTreebank(input.reader(cmd), files)
			if err != nil {
				return err
			}
			return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) error {
				found, err := engine.Analyze(cmd.Context(), texts, evoke.Include{Words: true})
				if err != nil {
					return err
				}
				var scores syntax.Scores
				for i, analysis := range found {
					scores.Add(analysis.Trees(), gold[i].Sentences)
				}
				return writeParseScores(cmd.OutOrStdout(), scores)
			})
		},
	}
	input.add(cmd)
	return cmd
}

func readTreebank(reader corpus.Reader, files []string) (gold []syntax.Document, texts []string, err error) {
	gold, err = reader.ReadTreebank(files...)
	for _, document := range gold {
		texts = append(texts, document.Text)
	}
	return gold, texts, err
}

func writeParseScores(w io.Writer, s syntax.Scores) error {
	var report strings.Builder
	fmt.Fprintf(&report, "%d words in %d sentences (gold: %d in %d)\n", s.Words.Found, s.Sentences.Found, s.Words.Gold, s.Sentences.Gold)
	for _, row := range []struct {
		name string
		syntax.Agreement
	}{
		{"Sentences", s.Sentences},
		{"Words", s.Words},
		{"UPOS", s.UPOS},
		{"XPOS", s.XPOS},
		{"Features", s.Features},
		{"Lemmas", s.Lemmas},
		{"UAS", s.UAS},
		{"LAS", s.LAS},
	} {
		fmt.Fprintf(&report, "%-9s %6.2f\n", row.name, 100*row.F1())
	}
	_, err := io.WriteString(w, report.String())
	return err
}
