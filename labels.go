package evoke

import (
	"context"
	"strings"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

func checkLabel(label string) (string, error) {
	return strings.TrimSpace(label), inventory.CheckLabel("frame", strings.TrimSpace(label))
}

// withLabels returns a corpus that ends at the first label which cannot name a frame, before that is embedded.
func (c Corpus) withLabels(required bool) Corpus {
	if entries := c.Entries; entries != nil {
		c.Entries = func(yield func(corpus.Entry, error) bool) {
			index := 0
			for entry, err := range entries {
				if _, bad := checkLabel(entry.Label); err == nil && (required || strings.TrimSpace(entry.Label) != "") {
					err = corpusBlock{entries: []corpus.Entry{entry}, first: index}.locate(fault.In("targets", 0, bad))
				}
				if index++; !yield(entry, err) || err != nil {
					return
				}
			}
		}
	}
	return c
}

// CheckLabels finds out, before a background job, whether the labels of entries in memory can name frames.
func (c Corpus) CheckLabels(required bool) error {
	for _, err := range c.withLabels(required).Entries {
		if err != nil {
			return err
		}
	}
	return nil
}

// labelled returns the verbs and the gold frames of examples that must all have one.
func labelled(ctx context.Context, examples *shard.Set) (verbs, gold []string, err error) {
	err = examples.Each(ctx, func(i int, example shard.Example) error {
		label, err := checkLabel(example.Label)
		verbs, gold = append(verbs, example.Lemma), append(gold, label)
		return fault.In("targets", i, err)
	})
	return verbs, gold, err
}
