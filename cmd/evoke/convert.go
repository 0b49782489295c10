package main

import (
	"bufio"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/jsonl"
)

func convertCommand() *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:     "convert FILE...",
		Short:   "Print documents or targets as JSON Lines, just as the other commands read them",
		Example: "  evoke convert fndata-1.7/lu > targets.jsonl\n  evoke convert reviews.csv --text-column body | head",
		Args:    corpusFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			out := bufio.NewWriter(cmd.OutOrStdout())
			for entry, err := range input.reader(cmd).Entries(files...) {
				row := corpus.RowOf(entry.Target, entry.Label)
				if !entry.Marked {
					row.Start, row.End = nil, nil
				}
				if err == nil {
					err = jsonl.Write(out, row, json.OmitZeroStructFields(true))
				}
				if err != nil {
					return errors.Join(err, out.Flush())
				}
			}
			return out.Flush()
		},
	}
	input.add(cmd)
	return cmd
}
