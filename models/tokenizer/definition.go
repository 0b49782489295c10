package tokenizer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// withoutNUL respells it in JSON, since the library aborts if it has one to put in a message. No text that is split has one.
var withoutNUL = strings.NewReplacer(`\\`, `\\`, `\u0000`, `\uffff`)

// forLibrary returns a definition without what evoke must not use, and refuses one on which the library would abort.
func forLibrary(fields map[string]jsontext.Value) ([]byte, error) {
	var m model
	if err := json.Unmarshal(fields["model"], &m); err != nil {
		return nil, fmt.Errorf("model: %w", err)
	}
	if err := errors.Join(m.checkMerges(), checkNormalizer(fields["normalizer"])); err != nil {
		return nil, err
	}
	// Left in, these two would cut and pad text without a word.
	delete(fields, "truncation")
	delete(fields, "padding")
	// Spell decodes single pieces, of which only byte-level ones need it. Other decoders can abort.
	if delete(fields, "decoder"); m.Merges != nil {
		fields["decoder"] = jsontext.Value(`{"type":"ByteLevel","add_prefix_space":false,"trim_offsets":false}`)
	}
	definition, err := json.Marshal(fields)
	return []byte(withoutNUL.Replace(string(definition))), err
}

type model struct {
	Prefix string           `json:"continuing_subword_prefix"`
	Merges []jsontext.Value `json:"merges"` // only of BPE; each is "a b" or ["a", "b"]
}

// checkMerges wants the prefix on each second piece, from which the library cuts it unseen.
func (m model) checkMerges() error {
	for i := 0; m.Prefix != "" && i < len(m.Merges); i++ {
		var joined string
		var pair [2]string
		if json.Unmarshal(m.Merges[i], &pair) != nil && json.Unmarshal(m.Merges[i], &joined) == nil {
			_, pair[1], _ = strings.Cut(joined, " ")
		}
		if !strings.HasPrefix(pair[1], m.Prefix) {
			return fmt.Errorf("merge %d lacks the continuing_subword_prefix", i)
		}
	}
	return nil
}

// checkNormalizer refuses a damaged map of characters.
func checkNormalizer(definition jsontext.Value) (err error) {
	if definition == nil {
		return nil
	}
	var n struct {
		Type  string           `json:"type"`
		Map   []byte           `json:"precompiled_charsmap"`
		Steps []jsontext.Value `json:"normalizers"`
	}
	if err := json.Unmarshal(definition, &n); err != nil {
		return fmt.Errorf("normalizer: %w", err)
	}
	if n.Type == "Precompiled" && !isCharacterMap(n.Map) {
		return errors.New("its precompiled_charsmap is missing or damaged")
	}
	for _, step := range n.Steps {
		err = errors.Join(err, checkNormalizer(step))
	}
	return err
}

// isCharacterMap looks for SentencePiece's layout: the size of a trie, the trie in words of four bytes, and text.
func isCharacterMap(m []byte) bool {
	if len(m) < 4 {
		return false
	}
	text := 4 + int(binary.LittleEndian.Uint32(m))/4*4
	return text <= len(m) && utf8.Valid(m[text:])
}
