package models

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func FuzzSettings(f *testing.F) {
	fuzzFiles(f, "tiny-bert/config.json", "tiny-bert/tokenizer_config.json", "tiny-roberta/config.json", "tiny-roberta/modules.json",
		"tiny-roberta/sentence_bert_config.json", "tiny-roberta/1_Pooling/config.json", "tiny-roberta/2_Dense/config.json",
		"tiny-roberta/model.safetensors.index.json", "tiny-xlm-roberta/config_sentence_transformers.json")
}

func FuzzVocabularies(f *testing.F) {
	fuzzFiles(f, "tiny-bert/vocab.txt", "tiny-roberta/vocab.json", "tiny-roberta/merges.txt", "tiny-xlm-roberta/tokenizer.json")
}

// fuzzFiles opens a model of testdata with one of its files replaced. What opens must be fit to run.
func fuzzFiles(f *testing.F, files ...string) {
	for i, file := range files {
		content, err := os.ReadFile(testkit.Path("testdata", file))
		testkit.Must(f, err)
		f.Add(uint8(i), content)
	}
	replacement := filepath.Join(f.TempDir(), "file")
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		testkit.Must(t, os.WriteFile(replacement, content, 0o600))
		model, replaced, _ := strings.Cut(files[int(which)%len(files)], "/")
		original, err := folderSource(testkit.Path("testdata", model))
		testkit.Must(t, err)
		c, err := Open(Source{file: func(name string) (string, error) {
			if name == replaced {
				return replacement, nil
			}
			return original.file(name)
		}})
		if err != nil {
			return
		}
		defer c.Close()

		pieces, _ := c.Tokenizer.Split(c.Pooling.Prepare("They walked home, Zoë and 東京."))
		for _, id := range append(c.Tokenizer.Enclose(pieces.IDs), c.Tokenizer.Mask()) {
			if c.Tokenizer.Spell(id); id < 0 || int(id) >= c.weights.Words.Rows {
				t.Fatalf("piece %d is not among the %d that have embeddings", id, c.weights.Words.Rows)
			}
		}
		sequence := c.Pooling.Sequence(c.Tokenizer.Enclose(nil))
		sequence.Vectors = [][]float32{make([]float32, c.Width), make([]float32, c.Width)}
		if got := len(c.Pooling.Finish(c.Pooling.Pool(sequence))); got != c.Pooling.Width {
			t.Fatalf("an embedding has %d values, not %d", got, c.Pooling.Width)
		}
	})
}
