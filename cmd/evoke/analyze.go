package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/syntax"
)

func analyzeCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	var format string
	var names []string
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Find the sentences, verbs, clause relations and trees of text",
		Long: `Find the sentences, verbs, clause relations and trees of text.

A FILE is plain text; JSON, JSON Lines, CSV or TSV with a "text" and perhaps an "id"; CoNLL-U; or a folder of
these. It may be gzipped, and - is standard input. Results come in input order, as they are ready.`,
		Example: "  evoke analyze novel.txt --format conllu > novel.conllu\n  evoke analyze articles.jsonl.gz --include words",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			include, err := evoke.ParseInclude(names)
			if err != nil {
				return err
			}
			s := stream{documents: input.reader(cmd).Documents(files...)}
			switch format {
			case "jsonl":
				s.write, s.include = writeAnalysis, include
			case "conllu":
				s.write, s.include = writeCoNLLU, evoke.Include{Words: true}
			case "penman":
				s.write, s.include = writePENMAN, evoke.Include{Words: true, Relations: true}
			default:
				return errors.New("format: must be jsonl, conllu or penman")
			}
			return s.run(cmd, *options)
		},
	}
	input.add(cmd)
	cmd.Flags().StringVar(&format, "format", "jsonl", "jsonl (an analysis a line), conllu (trees) or penman (a graph for each sentence with relations)")
	cmd.Flags().StringSliceVar(&names, "include", nil, "what else jsonl has: words, vectors")
	return cmd
}

func writeAnalysis(w io.Writer, result evoke.Analysed) error {
	return writeJSONLine(w, struct {
		ID corpus.ID `json:"id"`
		evoke.Analysis
	}{result.ID, result.Analysis})
}

func writeCoNLLU(w io.Writer, result evoke.Analysed) error {
	_, err := io.WriteString(w, syntax.Document{ID: result.ID.String(), Sentences: result.Trees()}.CoNLLU())
	return err
}

func writePENMAN(w io.Writer, result evoke.Analysed) error {
	for _, s := range result.Sentences {
		if len(s.Relations) == 0 {
			continue
		}
		relations := make([]clauses.Relation, len(s.Relations))
		for i, r := range s.Relations {
			relations[i] = r.InWords
		}
		entry := amr.Entry{ID: fmt.Sprintf("%s:%d", result.ID, s.Start), Sentence: s.Words.String(), Graph: clauses.Graph(s.Words, relations)}
		if _, err := io.WriteString(w, entry.String()); err != nil {
			return err
		}
	}
	return nil
}
