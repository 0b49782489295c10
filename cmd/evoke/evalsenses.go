package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/corpus"
)

func evalSensesCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	var senseOptions evoke.SenseOptions
	var raw bool
	cmd := &cobra.Command{
		Use:     "senses FILE...",
		Short:   `Score the senses of clauses against their gold "sense"`,
		Example: "  evoke eval senses clauses.jsonl\n  evoke eval senses clauses.jsonl --raw",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			rows, places, err := input.reader(cmd).ReadClauses(files...)
			if err != nil {
				return err
			}
			return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) (err error) {
				var choices []clauses.Choice
				if raw {
					choices, err = findSenses(cmd.Context(), engine, rows)
				} else {
					choices, err = engine.Senses(cmd.Context(), clausesOf(rows), senseOptions)
				}
				if err != nil {
					return corpus.Locate(err, func(i int) corpus.Place { return places[i] })
				}
				all, ambiguous := clauses.Confusion{}, clauses.Confusion{}
				for i, row := range rows {
					if all.Add(row.Sense, choices[i].Sense); len(engine.Lexicon().Candidates(row.Connective)) > 1 {
						ambiguous.Add(row.Sense, choices[i].Sense)
					}
				}
				return writeSenseScores(cmd.OutOrStdout(), all, ambiguous)
			})
		},
	}
	input.add(cmd)
	cmd.Flags().BoolVar(&senseOptions.Free, "free", false, "choose among CAUSE, COND, CONC and TIME whatever the connective, as the paper does")
	cmd.Flags().BoolVar(&raw, "raw", false, "find each clause in its text; one that is not found with its connective is wrong")
	cmd.MarkFlagsMutuallyExclusive("free", "raw")
	return cmd
}

func clausesOf(rows []clauses.Row) []clauses.Clause {
	marked := make([]clauses.Clause, len(rows))
	for i, row := range rows {
		marked[i] = row.Clause
	}
	return marked
}

// findSenses leaves a choice empty where the analysis of a row's text lacks its clause.
func findSenses(ctx context.Context, engine *evoke.Engine, rows []clauses.Row) ([]clauses.Choice, error) {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row.Text
	}
	analyses, err := engine.Analyze(ctx, texts, wordsAndRelations)
	choices := make([]clauses.Choice, len(analyses))
	for i, analysis := range analyses {
		for _, s := range analysis.Sentences {
			for _, r := range s.Relations {
				if choices[i].Sense == "" && r.InWords.Is(s.Words, rows[i].Clause) {
					choices[i] = r.Choice
				}
			}
		}
	}
	return choices, err
}

func writeSenseScores(w io.Writer, all, ambiguous clauses.Confusion) error {
	var report strings.Builder
	row := func(name string, clauses int, precision, recall, f1 float64) {
		fmt.Fprintf(&report, "%-9s %7d %9.1f %6.1f %5.1f\n", name, clauses, 100*precision, 100*recall, 100*f1)
	}
	fmt.Fprintf(&report, "%-9s %7s %9s %6s %5s\n", "", "clauses", "precision", "recall", "F1")
	classes := all.Classes()
	var precision, recall, f1 float64
	for _, sense := range classes {
		a, share := all.Of(sense), 1/float64(len(classes))
		row(string(sense), a.Gold, a.Precision(), a.Recall(), a.F1())
		precision, recall, f1 = precision+share*a.Precision(), recall+share*a.Recall(), f1+share*a.F1()
	}
	micro := all.Of(classes...)
	row("macro", micro.Gold, precision, recall, f1)
	row("micro", micro.Gold, micro.Precision(), micro.Recall(), micro.F1())
	fmt.Fprintf(&report, "accuracy %.1f; of the %d with an ambiguous connective, %.1f\n", 100*micro.Recall(), ambiguous.Of().Gold, 100*ambiguous.Of().Recall())
	_, err := io.WriteString(w, report.String())
	return err
}
