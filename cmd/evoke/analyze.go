package main

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/internal/sheet"
	"github.com/evoke-nlp/evoke/syntax"
)

func analyzeCommand(options *evoke.Options) *cobra.Command {
	var input inputFlags
	var format, path string
	var names []string
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Find the sentences, verbs, frames, clause relations and trees of text",
		Long: `Find the sentences, verbs, frames, clause relations and trees of text.

A FILE is plain text; JSON, JSON Lines, CSV or TSV with a "text" and perhaps an "id"; CoNLL-U; or a folder of
these. It may be gzipped, and - is standard input. Results come in input order, as they are ready.`,
		Example: "  evoke analyze novel.txt --format conllu > novel.conllu\n  evoke analyze articles.jsonl.gz --include words",
		Args:    corpusFiles,
		RunE: func(cmd *cobra.Command, files []string) error {
			include, err := evoke.ParseInclude(names)
			if err != nil {
				return err
			}
			if format == "jsonl" || format == "csv" {
				if include.Frames, err = inventory.LoadAssigner(path); err != nil {
					return err
				}
			}
			s := stream{documents: input.reader(cmd).Documents(files...)}
			switch format {
			case "jsonl":
				s.write, s.include = writeAnalysis, include
			case "csv":
				s.write, s.include, s.header = writeVerbRows, evoke.Include{Words: true, Relations: true, Frames: include.Frames}, verbColumns
			case "conllu":
				s.write, s.include = writeCoNLLU, evoke.Include{Words: true}
			case "penman":
				s.write, s.include = writePENMAN, wordsAndRelations
			default:
				return errors.New("format: must be jsonl, csv, conllu or penman")
			}
			return s.run(cmd, *options)
		},
	}
	input.add(cmd)
	addInventoryFlag(cmd, &path)
	cmd.Flags().StringVar(&format, "format", "jsonl", "jsonl (an analysis a line), csv (a verb a row), conllu (trees) or penman (a graph for each sentence with relations)")
	cmd.Flags().StringSliceVar(&names, "include", nil, "what else jsonl has: words, vectors")
	return cmd
}

func writeAnalysis(w io.Writer, result evoke.Analysed) error {
	return jsonl.Write(w, struct {
		ID corpus.ID `json:"id"`
		evoke.Analysis
	}{result.ID, result.Analysis})
}

// verbColumns are also those of labelled targets.
const verbColumns = "id,document,source_start,text,start,end,lemma,frame,frame_id,score,construction,sense\n"

// writeVerbRows gives a verb the relation of the clause whose predicate it is.
func writeVerbRows(w io.Writer, result evoke.Analysed) error {
	out, text := sheet.NewWriter(w), []rune(result.Text)
	for _, s := range result.Sentences {
		for _, v := range s.Verbs {
			frame, relation := make([]any, 3), make([]any, 2)
			if v.Frame != nil {
				frame = []any{*v.Frame, *v.FrameID, *v.Score}
			}
			for _, r := range s.Relations {
				if s.Words[r.InWords.V2].Start == v.Start {
					relation = []any{r.Construction, string(r.Sense)}
				}
			}
			out.Row(slices.Concat([]any{result.ID.At(v.Start).String(), result.ID.String(), v.Start},
				sheet.Marked(string(text[s.Start:s.End]), v.Start-s.Start, v.End-s.Start), []any{v.Lemma}, frame, relation)...)
		}
	}
	return out.Flush()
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
		entry := amr.Entry{ID: result.ID.At(s.Start).String(), Sentence: s.Words.String(), Graph: clauses.Graph(s.Words, relations)}
		if _, err := io.WriteString(w, entry.String()); err != nil {
			return err
		}
	}
	return nil
}
