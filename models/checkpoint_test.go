package models_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/hub"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

func open(t *testing.T, model string) (*models.Checkpoint, error) {
	t.Helper()
	source, err := models.Locate(t.Context(), model, hub.FromEnvironment(), false)
	testkit.Must(t, err)
	c, err := models.Open(source)
	if err == nil {
		t.Cleanup(func() { testkit.Must(t, c.Close()) })
	}
	return c, err
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct{ model, file, old, changed, want string }{
		{"tiny-bert", "config.json", `"model_type": "bert"`, `"model_type": "distilbert"`, `"distilbert"`},
		{"tiny-bert", "config.json", `"is_decoder": false`, `"is_decoder": true`, "decoder"},
		{"tiny-bert", "config.json", `"relu"`, `"silu"`, `"silu"`},
		{"tiny-bert", "config.json", `{`, `{"position_embedding_type": "relative_key",`, `"relative_key"`},
		{"tiny-bert", "config.json", `"num_attention_heads": 2`, `"num_attention_heads": 0`, "sizes"},
		{"tiny-bert", "config.json", `"num_hidden_layers": 3`, `"num_hidden_layers": 4`, "encoder.layer.3.attention.self.query.weight is missing"},
		{"tiny-bert", "config.json", `"intermediate_size": 48`, `"intermediate_size": 64`, "has shape [48 16], not [64 16]"},
		{"tiny-bert", "model.safetensors", "", "", "no model.safetensors"},
		{"tiny-bert", "vocab.txt", "", "", "no tokenizer.json"},
		{"tiny-roberta", "modules.json", "models.Dense", "models.LSTM", "models.LSTM"},
		{"tiny-roberta", "2_Dense/config.json", "Tanh", "Softplus", "Tanh or Identity"},
		{"tiny-xlm-roberta", "tokenizer.json", `"Nmt"`, `"Precompiled", "precompiled_charsmap": null`, "charsmap is missing"},
		{"tiny-xlm-roberta", "tokenizer.json", `"Nmt"`, `"Precompiled", "precompiled_charsmap": "CAAAAAAA"`, "damaged"},
		{"tiny-xlm-roberta", "tokenizer.json", `"Unigram"`, `"BPE", "continuing_subword_prefix": "##", "merges": ["a ##b", ["a", "##b"], "a b"]`, "merge 2 lacks"},
		{"tiny-xlm-roberta", "1_Pooling/config.json", `"cls"`, `"median"`, `"median"`},
	} {
		t.Run(c.want, func(t *testing.T) {
			dir := testkit.CopyOf(t, c.model)
			path := filepath.Join(dir, c.file)
			content, err := os.ReadFile(path)
			testkit.Must(t, err)
			testkit.Must(t, os.Remove(path))
			if c.old != "" {
				testkit.Must(t, os.WriteFile(path, []byte(strings.Replace(string(content), c.old, c.changed, 1)), 0o600))
			}
			_, err = open(t, dir)
			testkit.MustFail(t, err, c.want)
		})
	}
}

func TestTextCannotSpellASpecialTokenOrShiftATarget(t *testing.T) {
	const prefix = "[MASK] <mask> [SEP] </s> <s> \x00 🙂 東京 e\u0301  they "
	for _, model := range []string{"", "tiny-bert", "tiny-roberta", "tiny-xlm-roberta"} {
		if model != "" {
			model = testkit.Path("testdata", model)
		}
		c, err := open(t, model)
		testkit.Must(t, err)
		verb := func(before string) (tokenizer.Pieces, tokenizer.Span) {
			pieces, err := c.Tokenizer.Split(before + "walked home")
			testkit.Must(t, err)
			span, _ := pieces.Covering(len(before), len(before+"walked"))
			return pieces, span
		}
		plain, plainSpan := verb("they ")
		odd, oddSpan := verb(prefix)
		if got, want := odd.IDs[oddSpan.Start:oddSpan.End], plain.IDs[plainSpan.Start:plainSpan.End]; len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: the verb's pieces are %v, not %v", c.Name, got, want)
		}
		masked, row := c.Tokenizer.Masked(plain, plainSpan, c.MaxTokens)
		for _, special := range []int32{masked[0], masked[row], masked[len(masked)-1]} {
			if slices.Contains(odd.IDs, special) {
				t.Errorf("%s: text became the special token %d", c.Name, special)
			}
		}
	}
}

func TestAPieceIsSpelledWithoutItsSpace(t *testing.T) {
	withBadDecoder := testkit.CopyOf(t, "tiny-xlm-roberta")
	var definition map[string]any
	path := filepath.Join(withBadDecoder, "tokenizer.json")
	content, err := os.ReadFile(path)
	testkit.Must(t, errors.Join(err, json.Unmarshal(content, &definition)))
	definition["decoder"] = map[string]any{"type": "Strip", "content": "e", "start": 0, "stop": 9} // on which the library aborts
	content, err = json.Marshal(definition)
	testkit.Must(t, errors.Join(err, os.WriteFile(path, content, 0o600)))

	for _, model := range []string{testkit.Path("testdata", "tiny-roberta"), withBadDecoder} {
		c, err := open(t, model)
		testkit.Must(t, err)
		pieces, err := c.Tokenizer.Split("we see the tree")
		testkit.Must(t, err)
		var got string
		for _, id := range pieces.IDs {
			got += c.Tokenizer.Spell(id)
		}
		if got != "weseethetree" {
			t.Errorf("%s: got %q", c.Name, got)
		}
	}
}
