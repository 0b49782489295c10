package evoke

import (
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Corpus is the input of a long job: Entries, or Shards that were embedded from them.
type Corpus struct {
	Entries corpus.Entries
	Shards  *shard.Set

	// Uploaded entries leave no draft if they are refused, since their sender could neither use nor remove it.
	Uploaded bool

	// What Count has been shown of the entries.
	Bytes  int64
	marked int

	checkCount func(targets int) error // optional: ends the embedding as soon as there are too many
}

// Count is for a pass over the entries beforehand. It is optional, and allows progress in percent and early refusals.
func (c *Corpus) Count(e corpus.Entry) {
	if c.Bytes += int64(len(e.Text)); e.Marked {
		c.marked++
	}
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
		e.ID = e.ID.Or(i)
		c.Count(*e)
	}
	c.Entries = corpus.Each(entries)
	return c, nil
}
