package main

import (
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
)

func convertCommand() *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:     "convert FILE...",
		Short:   "Print documents or targets as JSON Lines, just as the other commands read them",
		Example: "  evoke convert fndata-1.7/lu > targets.jsonl\n  evoke convert reviews.csv --text-column body | head",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			content, err := input.reader(cmd).ReadCorpus(files...)
			if err != nil {
				return err
			}
			var rows []any
			for _, d := range content.Documents {
				rows = append(rows, map[string]any{"id": d.ID, "text": d.Text})
			}
			for i, t := range content.Targets.Targets {
				rows = append(rows, corpus.Row{ID: t.ID, Text: &t.Text, Start: &t.Start, End: &t.End, Lemma: t.Lemma, Frame: content.Targets.Gold[i]})
			}
			return writeJSONLines(cmd.OutOrStdout(), rows)
		},
	}
	input.add(cmd)
	return cmd
}
