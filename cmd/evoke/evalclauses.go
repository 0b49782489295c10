package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/syntax"
)

func evalClausesCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	var unmatched bool
	cmd := &cobra.Command{
		Use:     "clauses FILE...",
		Short:   "Score the lexicon against the adverbial clauses of a treebank in CoNLL-U",
		Example: "  evoke eval clauses en_ewt-ud-test.conllu\n  evoke eval clauses en_ewt-ud-train.conllu --lexicon mine.yaml --unmatched",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			gold, texts, err := readTreebank(input.reader(cmd), files)
			if err != nil {
				return err
			}
			return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) error {
				var scores clauseScores
				for s := range syntax.Sentences(gold) {
					if err := scores.cover(engine.Lexicon(), s); err != nil {
						return err
					}
				}
				if unmatched {
					return jsonl.WriteAll(cmd.OutOrStdout(), scores.unmatched)
				}
				analyses, err := engine.Analyze(cmd.Context(), texts, wordsAndRelations)
				if err != nil {
					return err
				}
				for i, analysis := range analyses {
					scores.compare(analysis, gold[i].Sentences)
				}
				return scores.write(cmd.OutOrStdout())
			})
		},
	}
	input.add(cmd)
	cmd.Flags().BoolVar(&unmatched, "unmatched", false, "list the adverbial clauses of the gold trees that get no construction")
	return cmd
}

type clauseScores struct {
	marked, unmarked syntax.Agreement // gold clauses, and those of them that get a construction
	found            syntax.Agreement // relations from raw text, and those of them that are gold clauses
	unmatched        []unmatchedClause
}

type unmatchedClause struct {
	Mark      string `json:"mark"`
	Predicate string `json:"predicate"`
	Sentence  string `json:"sentence"`
}

func (c *clauseScores) cover(lexicon *clauses.Lexicon, s syntax.Sentence) error {
	relations, err := lexicon.Find(s)
	for i, word := range s {
		if word.Label != "advcl" {
			continue
		}
		marks := slices.DeleteFunc(slices.Collect(s.NearDependents(i)), func(d int) bool { return s[d].Label != "mark" })
		count := &c.marked
		if len(marks) == 0 {
			count = &c.unmarked
		}
		if count.Gold++; slices.ContainsFunc(relations, func(r clauses.Relation) bool { return r.V2 == i }) {
			count.Right++
		} else {
			c.unmatched = append(c.unmatched, unmatchedClause{s.Text(marks), word.Form, s.String()})
		}
	}
	return err
}

// compare leaves out complements, which are not meant to be adverbial.
func (c *clauseScores) compare(analysis evoke.Analysis, gold []syntax.Sentence) {
	for _, s := range analysis.Sentences {
		for _, r := range s.Relations {
			if r.Sense == "COMPLEMENT" {
				continue
			}
			c.found.Found++
			v2 := s.Words[r.InWords.V2]
			if sentence, word, ok := syntax.Locate(gold, v2.Start, v2.End); ok && gold[sentence][word].Relation() == "advcl" {
				c.found.Right++
			}
		}
	}
}

func (c *clauseScores) write(w io.Writer) error {
	_, err := fmt.Fprintf(w, `On the gold trees, a construction is found for
  %.1f%% of the %d advcl clauses with a mark
  %.1f%% of the %d without
From raw text, %.1f%% of the %d relations other than complements are advcl clauses of the gold trees.
`, 100*c.marked.Recall(), c.marked.Gold, 100*c.unmarked.Recall(), c.unmarked.Gold, 100*c.found.Precision(), c.found.Found)
	return err
}
