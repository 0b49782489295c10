package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/jsonl"
)

func matchCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	var patterns string
	cmd := &cobra.Command{
		Use:   "match --patterns FILE FILE...",
		Short: "Find dependency patterns in text or in trees",
		Long: `Find dependency patterns in text or in trees.

The patterns are JSON, as for spaCy's DependencyMatcher. A FILE is as for analyze, but CoNLL-U keeps its own trees.
The result is a JSON line for each match.`,
		Example: "  evoke match --patterns passives.json novel.txt",
		Args:    corpusFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			if patterns == "" {
				return errors.New("name a file of patterns with --patterns")
			}
			reader := input.reader(cmd)
			reader.KeepTrees = true
			content, err := reader.ReadText(patterns)
			if err != nil {
				return err
			}
			matcher, err := evoke.NewMatcher([]byte(content))
			if err != nil {
				return fmt.Errorf("%s: %w", patterns, err)
			}
			type line struct {
				ID corpus.ID `json:"id"`
				evoke.Match
			}
			return stream{documents: reader.Documents(files...), include: evoke.Include{Words: true}, write: func(w io.Writer, result evoke.Analysed) error {
				found, err := matcher.Find(cmd.Context(), result.Analysis)
				if err != nil {
					return fmt.Errorf("document %s: %w", result.ID, err)
				}
				lines := make([]line, len(found[0].Matches))
				for i, match := range found[0].Matches {
					lines[i] = line{result.ID, match}
				}
				return jsonl.WriteAll(w, lines)
			}}.run(cmd, *options)
		},
	}
	input.add(cmd)
	cmd.Flags().StringVar(&patterns, "patterns", "", "a JSON file with a list of patterns, or one pattern")
	return cmd
}
