package evoke

import (
	"fmt"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func entryOf(bytes int, marked bool) corpus.Entry {
	return corpus.Entry{Target: Target{Text: strings.Repeat("a", bytes)}, Marked: marked}
}

// Shards that are stored rest on these cuts.
func TestWhereACorpusIsCut(t *testing.T) {
	const full = corpusBlockBytes
	for want, entries := range map[string][]corpus.Entry{
		"0+2 2+1 ":         {entryOf(full-2, false), entryOf(0, false), entryOf(0, false)},
		"0+1 1+1 1+1 2+1 ": {entryOf(1, false), entryOf(2*full, false), entryOf(1, false)},
		"0+3 3+1 ":         {entryOf(full, true), entryOf(full, true), entryOf(full, true), entryOf(1, true)},
	} {
		got := ""
		for b, err := range corpusBlocks(corpus.Each(entries)) {
			testkit.Must(t, err)
			got += fmt.Sprintf("%d+%d ", b.first, len(b.entries))
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFaultInABlockNamesWhatTheUserKnows(t *testing.T) {
	fromFile := entryOf(1, true)
	fromFile.Place = corpus.Place{File: "a.csv", Line: 7}
	for want, entry := range map[string]corpus.Entry{
		"a.csv:7: start: is bad": fromFile, "targets[11].start: is bad": entryOf(1, true), "start: is bad": entryOf(1, false),
	} {
		b := corpusBlock{entries: []corpus.Entry{entry, entry}, first: 10}
		if got := b.locate(fault.In("targets", 1, fault.Invalid("start", "is bad"))); got.Error() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
