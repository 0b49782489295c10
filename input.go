package evoke

import (
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Corpus is the input of a long job: Entries, or Shards that were embedded from them.
type Corpus struct {
	Entries corpus.Entries
	Bytes   int64 // of all the entries' texts, if known; for progress
	Shards  *shard.Set
}

// FromEntries checks entries that are in memory. One without an id gets its index.
func FromEntries(entries []corpus.Entry) (c Corpus, err error) {
	for i := range entries {
		e := &entries[i]
		if e.Marked {
			_, err = e.Verb()
			err = fault.In("targets", i, err)
		} else {
			err = fault.In("texts", i, corpus.CheckDocument("", e.Text))
		}
		if err != nil {
			return c, err
		}
		e.ID, c.Bytes = e.ID.Or(i), c.Bytes+int64(len(e.Text))
	}
	c.Entries = corpus.Each(entries)
	return c, nil
}

// FromTargets is FromEntries for marked verbs without labels.
func FromTargets(targets []Target) (Corpus, error) { return FromEntries(asEntries(targets)) }

// FromRead returns checked targets as a corpus, with their labels.
func FromRead(read *corpus.Targets) (c Corpus) {
	entries := asEntries(read.Targets)
	for i := range entries {
		entries[i].Label, entries[i].Place, c.Bytes = read.Gold[i], read.Places[i], c.Bytes+int64(len(entries[i].Text))
	}
	c.Entries = corpus.Each(entries)
	return c
}

func asEntries(targets []Target) []corpus.Entry {
	entries := make([]corpus.Entry, len(targets))
	for i, target := range targets {
		target.ID = target.ID.Or(i)
		entries[i] = corpus.Entry{Target: target, Marked: true}
	}
	return entries
}
