package shard

import (
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// The checksum is made right, so that the content itself is tried.
func FuzzShard(f *testing.F) {
	seed, err := encode(examplesOf(3))
	testkit.Must(f, err)
	f.Add(`{"method":"analyser","share":{"index":0,"of":1},"corpus":"c","blocks":1}`, seed.passages, seed.frame, seed.word)
	f.Fuzz(func(t *testing.T, header string, passages, frame, word []byte) {
		draft, err := OpenDraft("")
		testkit.Must(t, err)
		defer draft.Close()
		b := block{passages: passages, frame: frame, word: word}
		_, err = draft.db.Exec(`INSERT INTO header VALUES (?); INSERT INTO blocks VALUES (0, '', coalesce(?, x''), ?, ?, NULL, ?)`, header, passages, frame, word, b.sum())
		testkit.Must(t, err)
		var finished bool
		if draft.header, finished, _ = readHeader(draft.db); !finished {
			return
		}
		stored := 0
		err = draft.Set().Each(t.Context(), func(_ int, e Example) error {
			if e.Start < 0 || e.Start >= e.End || e.End > len([]rune(e.Text)) {
				t.Errorf("accepted the target %+v", e.Target())
			}
			stored += 2 * (len(e.Frame.Floats()) + len(e.Word.Floats()))
			return nil
		})
		if err == nil && draft.header.Blocks != 0 && stored != len(frame)+len(word) {
			t.Errorf("the examples have %d bytes of vectors, and the block %d", stored, len(frame)+len(word))
		}
	})
}
