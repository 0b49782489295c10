package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/syntax"
)

func mineCommand(options *evoke.Options) *cobra.Command {
	cmd := group("mine", "Build labelled clauses, as JSON Lines", mineSilverCommand(options), mineGoldCommand(options))
	cmd.Example = "  evoke mine silver novel.txt > silver.jsonl"
	return cmd
}

func mineSilverCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:     "silver FILE...",
		Short:   "Label the clauses of raw text whose connective has one sense",
		Example: "  evoke mine silver articles.jsonl.gz > silver.jsonl",
		Args:    corpusFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			return stream{documents: input.reader(cmd).Documents(files...), include: wordsAndRelations, write: func(w io.Writer, result evoke.Analysed) error {
				return writeLabelled(w, result, func(s syntax.Sentence, r clauses.Relation) (clauses.Sense, bool) { return r.SilverSense(s) })
			}}.run(cmd, *options)
		},
	}
	input.add(cmd)
	return cmd
}

func mineGoldCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:     "gold FILE...",
		Short:   "Label the clauses of an AMR corpus with alignments, from its graphs",
		Example: "  evoke mine gold amr-release-3.0-alignments-*.txt > gold.jsonl",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			entries, err := input.reader(cmd).ReadAlignedAMR(files...)
			if err != nil {
				return err
			}
			aligned, documents := make([]*clauses.Aligned, len(entries)), make([]evoke.Document, len(entries))
			for i, entry := range entries {
				aligned[i] = clauses.Align(entry)
				documents[i] = evoke.Document{ID: corpus.NewID(cmp.Or(entry.ID, fmt.Sprint(i))), Text: aligned[i].Text}
			}
			return stream{documents: corpus.Each(documents), include: wordsAndRelations, write: func(w io.Writer, result evoke.Analysed) error {
				defer func() { aligned = aligned[1:] }()
				return writeLabelled(w, result, aligned[0].GoldSense)
			}}.run(cmd, *options)
		},
	}
	input.add(cmd)
	return cmd
}

// writeLabelled writes the relations that label gives a sense. The id of each ends with its V2's offset.
func writeLabelled(w io.Writer, result evoke.Analysed, label func(syntax.Sentence, clauses.Relation) (clauses.Sense, bool)) error {
	text := []rune(result.Text)
	var rows []clauses.Row
	for _, s := range result.Sentences {
		for _, r := range s.Relations {
			if sense, ok := label(s.Words, r.InWords); ok {
				id := result.ID.At(s.Words[r.InWords.V2].Start).String()
				rows = append(rows, clauses.Row{ID: id, Clause: r.InWords.Clause(s.Words, text), Sense: sense})
			}
		}
	}
	return jsonl.WriteAll(w, rows)
}
