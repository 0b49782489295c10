package tokenizer

import (
	"strings"

	"github.com/go-json-experiment/json"
)

// Many checkpoints predate tokenizer.json. This file writes one from what they have.

type object = map[string]any

type addedToken struct {
	ID         int32  `json:"id"`
	Content    string `json:"content"`
	Special    bool   `json:"special"`
	SingleWord bool   `json:"single_word"`
	LStrip     bool   `json:"lstrip"`
	RStrip     bool   `json:"rstrip"`
	Normalized bool   `json:"normalized"`
}

// Settings are the fields of tokenizer_config.json that shape a WordPiece tokenizer. Nil is BERT's default.
type Settings struct {
	Lowercase    *bool `json:"do_lower_case"`
	StripAccents *bool `json:"strip_accents"`
	SplitChinese *bool `json:"tokenize_chinese_chars"`
}

// DefineWordPiece returns the definition of BERT's tokenizer for the contents of a vocab.txt.
func DefineWordPiece(vocabulary string, settings Settings) ([]byte, error) {
	ids := map[string]int32{}
	for id, piece := range strings.Split(strings.TrimRight(vocabulary, "\r\n"), "\n") {
		ids[strings.TrimSuffix(piece, "\r")] = int32(id)
	}
	unlessOff := func(setting *bool) bool { return setting == nil || *setting }
	return define(ids, "[CLS]", "[SEP]", []string{"[PAD]", "[UNK]", "[MASK]"}, object{
		"normalizer": object{
			"type": "BertNormalizer", "clean_text": true, "strip_accents": settings.StripAccents,
			"lowercase": unlessOff(settings.Lowercase), "handle_chinese_chars": unlessOff(settings.SplitChinese),
		},
		"pre_tokenizer": object{"type": "BertPreTokenizer"},
		"model": object{
			"type": "WordPiece", "vocab": ids, "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100,
		},
	})
}

// DefineBPE returns the definition of RoBERTa's tokenizer for the contents of a vocab.json and a merges.txt.
func DefineBPE(ids map[string]int32, merges string) ([]byte, error) {
	var pairs []string
	for line := range strings.Lines(merges) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#version") {
			pairs = append(pairs, line)
		}
	}
	return define(ids, "<s>", "</s>", []string{"<pad>", "<unk>", "<mask>"}, object{
		"pre_tokenizer": object{"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
		"model":         object{"type": "BPE", "vocab": ids, "merges": pairs},
	})
}

func define(ids map[string]int32, first, last string, others []string, definition object) ([]byte, error) {
	var added []addedToken
	for _, token := range append(others, first, last) {
		if id, ok := ids[token]; ok {
			added = append(added, addedToken{ID: id, Content: token, Special: true})
		}
	}
	definition["added_tokens"] = added
	definition["post_processor"] = object{"type": "BertProcessing", "cls": []any{first, ids[first]}, "sep": []any{last, ids[last]}}
	return json.Marshal(definition)
}
