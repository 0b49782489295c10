// Command prepare-pairs writes the examples and the folds from which train/pairs.py learns the paper's
// classifier of sentence pairs. See docs/training.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/command"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

const foldCount = 5

type example struct {
	Plain          tokenizer.Pair `json:"plain"`
	WithConnective tokenizer.Pair `json:"with_connective"`
	Sense          clauses.Sense  `json:"sense"`
}

type examples struct {
	Folds  [foldCount][]example `json:"folds"`
	Silver []example            `json:"silver"`
}

func main() {
	command.Run("WORK SILVER GOLD...", "see docs/training.md", func(args []string) error { return run(args[0], args[1], args[2:]) })
}

func run(work, silver string, gold []string) (err error) {
	base, err := models.OpenDefault(context.Background())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	add := func(to *[]example, p clauses.Pair, sense clauses.Sense) error {
		plain, errPlain := base.Tokenizer.Pair(p.First(false), p.Main, base.MaxTokens)
		full, errFull := base.Tokenizer.Pair(p.First(true), p.Main, base.MaxTokens)
		*to = append(*to, example{plain, full, sense})
		return errors.Join(errPlain, errFull)
	}

	rows, _, err := corpus.Reader{}.ReadClauses(gold...)
	if err != nil {
		return err
	}
	rows = slices.DeleteFunc(rows, func(row clauses.Row) bool { return !slices.Contains(clauses.PaperSenses, row.Sense) })
	var all examples
	err = errors.Join(os.MkdirAll(work, 0o777), eachSilver(silver, func(p clauses.Pair, sense clauses.Sense) error { return add(&all.Silver, p, sense) }))
	for f, fold := range foldsByDocument(rows) {
		for _, row := range fold {
			err = errors.Join(err, add(&all.Folds[f], row.Pair(), row.Sense))
		}
		err = errors.Join(err, jsonl.Save(filepath.Join(work, fmt.Sprintf("fold-%d.jsonl", f)), fold))
	}
	return errors.Join(err, jsonl.Save(filepath.Join(work, "pairs.json"), []examples{all}))
}

// eachSilver reads pairs of strings, as the paper's authors have them, or the clauses of `evoke mine silver`.
func eachSilver(path string, use func(clauses.Pair, clauses.Sense) error) error {
	return corpus.ReadJSONLines(corpus.Reader{}, path, func(line jsontext.Value, _ corpus.Place) error {
		var pair struct {
			clauses.Pair
			Sense clauses.Sense `json:"sense"`
		}
		if json.Unmarshal(line, &pair) == nil {
			return use(pair.Pair, pair.Sense)
		}
		var row clauses.Row
		if err := errors.Join(json.Unmarshal(line, &row), row.Check()); err != nil {
			return err
		}
		return use(row.Pair(), row.Sense)
	})
}

// A row's id is its document's, a sentence's number, and a place in that sentence.
var afterDocument = regexp.MustCompile(`[-.]\d+(:\d+)?$`)

// foldsByDocument gives each document, the largest first, to the smallest fold.
func foldsByDocument(rows []clauses.Row) (folds [foldCount][]clauses.Row) {
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = afterDocument.ReplaceAllString(row.ID, "")
	}
	documents := cluster.Groups(ids)
	slices.SortStableFunc(documents, func(a, b []int) int { return len(b) - len(a) })
	for _, document := range documents {
		smallest := 0
		for f := range folds {
			if len(folds[f]) < len(folds[smallest]) {
				smallest = f
			}
		}
		folds[smallest] = append(folds[smallest], cluster.Select(rows, document)...)
	}
	return folds
}
