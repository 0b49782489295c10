// Command prepare is the first step of training. From a data folder it learns the splitter and the
// lemmatiser, and writes the examples from which PyTorch learns the rest. See docs/training.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax/lemma"
	"github.com/evoke-nlp/evoke/syntax/split"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: prepare DATA WORK")
		os.Exit(2)
	}
	if err := run(data(os.Args[1]), os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "prepare:", err)
		os.Exit(1)
	}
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
	content, err := json.Marshal(examples)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(work, "examples.json"), content, 0o666)
}
