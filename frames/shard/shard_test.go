package shard

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

const blocks = 5

func examplesOf(block int) (examples []Example) {
	for i := range block { // so the first block is empty
		examples = append(examples, Example{
			Passage: Passage{Source: "doc", Offset: i / 2, Text: fmt.Sprint("text ", block)},
			Verb:    Verb{ID: corpus.ID{}.Or(i), Start: i, End: i + 1, Lemma: "go", Prepositions: []string{"to"}},
			Frame:   Pack([]float32{float32(block), -0.5}), Word: Pack([]float32{float32(i)}),
		})
	}
	return examples
}

func write(t *testing.T, header Header) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.shard")
	draft, err := OpenDraft(path)
	testkit.Must(t, err)
	for number := range blocks + 2 { // Finish drops what an earlier run left
		testkit.Must(t, draft.Put(number, "input", examplesOf(number)))
	}
	header.Blocks = blocks
	testkit.Must(t, draft.Finish(header))
	testkit.Must(t, draft.Publish(path, false))
	return path
}

func read(t *testing.T, paths ...string) (all []Example, err error) {
	t.Helper()
	set, err := Open(paths...)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	err = set.Each(t.Context(), func(_ int, e Example) error {
		all = append(all, e)
		return nil
	})
	return all, err
}

// testdata/format1.shard was written when that format was new.
func TestAnyDivisionGivesTheSameExamples(t *testing.T) {
	var want []Example
	for number := range blocks {
		want = append(want, examplesOf(number)...)
	}
	divisions := [][]string{{"testdata/format1.shard"}}
	for _, of := range []int{1, 2, 7} {
		var paths []string
		for i := range of {
			paths = append(paths, write(t, Header{Share: Share{of - 1 - i, of}}))
		}
		divisions = append(divisions, paths)
	}
	for _, paths := range divisions {
		if got, err := read(t, paths...); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%d shards: got %v, %v", len(paths), got, err)
		}
	}
}

func TestShardsThatDoNotMakeOneCorpusAreRefused(t *testing.T) {
	first, second := write(t, Header{Share: Share{0, 2}}), write(t, Header{Share: Share{1, 2}})
	spoiled := func(spoil func([]byte) []byte) string {
		content, err := os.ReadFile(second)
		testkit.Must(t, err)
		path := filepath.Join(t.TempDir(), "spoiled")
		testkit.Must(t, os.WriteFile(path, spoil(content), 0o600))
		return path
	}
	unfinished := filepath.Join(t.TempDir(), "a")
	draft, err := OpenDraft(unfinished)
	testkit.Must(t, err)
	testkit.Must(t, draft.Put(1, "", nil))
	_, err = OpenDraft(unfinished)
	testkit.MustFail(t, err, "in use by another writer")
	testkit.Must(t, draft.Close())

	_, err = read(t, first)
	testkit.MustFail(t, err, "shard 1/2 is missing")
	for other, want := range map[string]string{
		first:                                "shard 0/2 is repeated",
		unfinished + DraftSuffix:             "is unfinished",
		write(t, Header{Share: Share{1, 3}}): "they are shards 0/2 and 1/3",
		spoiled(func([]byte) []byte { return nil }):                                                       "is not a shard",
		spoiled(func(b []byte) []byte { return b[:len(b)-4096] }):                                         "cut off",
		spoiled(func(b []byte) []byte { return b[:len(b)-1] }):                                            "cut off",
		spoiled(func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("text 3"), []byte("test 3")) }): "damaged",
		write(t, Header{Share: Share{1, 2}, Corpus: "other"}):                                             "their input differs",
		write(t, Header{Share: Share{1, 2}, Recipe: Recipe{Analyser: "other"}}):                           "different models",
	} {
		_, err := read(t, first, other)
		testkit.MustFail(t, err, want)
	}
}

func TestParseShare(t *testing.T) {
	if got, err := ParseShare("2/3"); got != (Share{2, 3}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"3/3", "-1/3", "0/0", "1", "1/2/3", "a/b"} {
		_, err := ParseShare(text)
		testkit.MustFail(t, err, "must be I/N")
	}
}

func TestAFullDiskIsNamedAndLosesNoBlock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.shard")
	draft, err := OpenDraft(path)
	testkit.Must(t, err)
	testkit.Must(t, draft.Put(1, "input", examplesOf(1)))
	lift := testkit.LimitFileSize(t, 600_000)
	testkit.MustFail(t, draft.Put(2, "input", []Example{{Frame: make(Vector, 1e6)}}), "a.shard.partial: file too large")
	testkit.Must(t, draft.Close())
	lift()

	draft, err = OpenDraft(path)
	testkit.Must(t, err)
	defer draft.Close()
	for number, want := range map[int]bool{1: true, 2: false} {
		if has, err := draft.Has(number, "input"); has != want || err != nil {
			t.Errorf("block %d: got %v, %v", number, has, err)
		}
	}
}
