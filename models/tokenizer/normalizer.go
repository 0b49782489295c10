package tokenizer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// checkNormalizer refuses a damaged map of characters, on which the library would abort.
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
