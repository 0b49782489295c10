// Command naming measures how often an inventory built from FrameNet's examples names the right frame in running
// text. It divides the sentences of all four files into five folds, builds an inventory without each fold, and
// scores that fold's targets from fully annotated documents whose verbs the analyser never trained on.
package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/bench/benchkit"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
)

const folds = 5

func foldOf(text string) int { return int(crc32.ChecksumIEEE([]byte(text)) % folds) }

type row struct {
	corpus.Row
	FullText bool   `json:"fulltext"`
	Split    string `json:"split"`
}

// tally counts the targets that one way of naming gets right, and those that it gives no frame.
type tally struct{ right, none int }

func (t *tally) add(found *string, gold string) {
	if found == nil {
		t.none++
	} else if *found == gold {
		t.right++
	}
}

func main() { benchkit.Main(run) }

func run(ctx context.Context, b benchkit.Bench) error {
	scored, err := readScored(b)
	if err != nil {
		return err
	}
	all, err := b.Embedded(ctx, "framenet", "analyser", "dev", "test", "extra", "rest")
	if err != nil {
		return err
	}
	defer all.Close()

	var given, found, commonest tally
	path := filepath.Join(b.Work, "fold"+inventory.Extension)
	for fold := range folds {
		rows := slices.DeleteFunc(slices.Clone(scored), func(r row) bool { return foldOf(*r.Text) != fold })
		if err := buildWithout(ctx, b, all, fold, path); err != nil {
			return err
		}
		err := errors.Join(assign(ctx, b, path, rows, true, &given), assign(ctx, b, path, rows, false, &found), assignCommonest(path, rows, &commonest))
		if err != nil {
			return err
		}
	}

	fmt.Printf("| Percent of %d targets | Right | No frame |\n| --- | --- | --- |\n", len(scored))
	report := func(name string, t tally) {
		fmt.Printf("| %s | %.1f | %.1f |\n", name, 100*float64(t.right)/float64(len(scored)), 100*float64(t.none)/float64(len(scored)))
	}
	report("The verb's most frequent frame", commonest)
	report("The inventory, given FrameNet's lemma", given)
	report("The inventory, with the analyser's lemma", found)
	return nil
}

func readScored(b benchkit.Bench) (scored []row, err error) {
	for _, part := range []string{"test", "rest"} {
		err = errors.Join(err, corpus.ReadJSONLines(corpus.Reader{}, b.FrameNet(part), func(r row, _ corpus.Place) error {
			if r.FullText && (part == "test" || r.Split == "test") {
				scored = append(scored, r)
			}
			return nil
		}))
	}
	return scored, err
}

func buildWithout(ctx context.Context, b benchkit.Bench, all *shard.Set, fold int, path string) error {
	others, err := shard.OpenDraft("")
	if err != nil {
		return err
	}
	defer others.Close()
	number := -1
	err = all.EachBlock(ctx, func(_ int, examples []shard.Example) error {
		number++
		return others.Put(number, "", slices.DeleteFunc(examples, func(e shard.Example) bool { return foldOf(e.Text) == fold }))
	})
	if err := errors.Join(err, others.Finish(all.Header)); err != nil {
		return err
	}
	return b.BuildInventory(ctx, evoke.Corpus{Shards: others.Set()}, nil, evoke.Output{Path: path, Replace: true})
}

func assign(ctx context.Context, b benchkit.Bench, path string, rows []row, withLemmas bool, t *tally) error {
	assigner, err := inventory.LoadAssigner(path)
	if err != nil {
		return err
	}
	targets := make([]evoke.Target, len(rows))
	for i, r := range rows {
		if targets[i] = (evoke.Target{Text: *r.Text, Start: *r.Start, End: *r.End}); withLemmas {
			targets[i].Lemma = r.Lemma
		}
	}
	results, err := b.Assign(ctx, targets, assigner)
	for i, result := range results {
		t.add(result.Frame, rows[i].Frame)
	}
	return err
}

func assignCommonest(path string, rows []row, t *tally) error {
	return inventory.Use(path, func(inv *inventory.Inventory) error {
		all, err := inv.Frames(inventory.Filter{})
		best, most := map[string]*string{}, map[string]int{}
		for _, frame := range all {
			for _, unit := range frame.LexicalUnits {
				if unit.Count > most[unit.Lemma] {
					best[unit.Lemma], most[unit.Lemma] = &frame.Name, unit.Count
				}
			}
		}
		for _, r := range rows {
			t.add(best[corpus.FoldLemma(r.Lemma)], r.Frame)
		}
		return err
	})
}
