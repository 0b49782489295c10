// Command prepare is the first step of training. From a data folder it learns the splitter and the
// lemmatiser, and writes the examples from which PyTorch learns the rest. See docs/training.md.
package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/evoke-nlp/evoke/internal/command"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax/lemma"
	"github.com/evoke-nlp/evoke/syntax/split"
)

func main() {
	command.Run("DATA WORK", "see docs/training.md", func(args []string) error { return run(data(args[0]), args[1]) })
}

func run(data data, work string) (err error) {
	if err := os.MkdirAll(work, 0o777); err != nil {
		return err
	}
	base, err := models.OpenDefault(context.Background())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, base.Close()) }()

	treebank, err := data.treebank()
	if err != nil {
		return err
	}
	verbs, err := data.baseVerbs()
	if err != nil {
		return err
	}
	rules := analyser.Rules{Splitter: split.Learn(treebank, rand.New(rand.NewPCG(1, 1))), Lemmatiser: lemma.Learn(treebank, verbs)}
	file, err := os.Create(filepath.Join(work, "rules.json.gz"))
	if err != nil {
		return err
	}
	if err := errors.Join(rules.Save(file), file.Close()); err != nil {
		return err
	}

	p := preparer{tokenizer: base.Tokenizer, splitter: rules.Splitter}
	examples, err := p.all(data, treebank, work)
	if err != nil {
		return err
	}
	return jsonl.Save(filepath.Join(work, "examples.json"), []any{examples})
}
