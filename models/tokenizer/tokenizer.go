// Package tokenizer splits text into a checkpoint's word pieces, and makes the model's sequences of them.
package tokenizer

// #cgo LDFLAGS: -L${SRCDIR}/../../build
import "C" // only for the line above: `make` builds libtokenizers.a there

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/daulet/tokenizers"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Tokenizer is safe for concurrent use.
type Tokenizer struct {
	closing                    sync.RWMutex
	rust                       *tokenizers.Tokenizer
	first, last, mask, unknown int32
	reserved                   []int32
	wholeWords                 sync.Map // of the words so far that are in the vocabulary, each to its one piece
}

// New loads the contents of a tokenizer.json.
func New(definition []byte) (*Tokenizer, error) {
	var fields map[string]jsontext.Value
	if err := json.Unmarshal(definition, &fields); err != nil {
		return nil, err
	}
	t := &Tokenizer{}
	if err := t.findSpecialTokens(fields["added_tokens"]); err != nil {
		return nil, err
	}

	definition, err := forLibrary(fields)
	if err != nil {
		return nil, err
	}
	// The option makes a literal "[MASK]" in users' text ordinary text.
	if t.rust, err = tokenizers.FromBytes(definition, tokenizers.WithEncodeSpecialTokens()); err != nil {
		return nil, err
	}

	empty, err := t.rust.EncodeWithOptionsErr("", true)
	if err != nil || len(empty.IDs) != 2 {
		return nil, errors.Join(errors.New("it does not put one special token at each end of a text"), err, t.Close())
	}
	t.first, t.last = int32(empty.IDs[0]), int32(empty.IDs[1])
	t.reserved = append(t.reserved, t.first, t.last, t.mask)
	return t, nil
}

func (t *Tokenizer) findSpecialTokens(addedTokens jsontext.Value) error {
	var added []addedToken
	if err := json.Unmarshal(addedTokens, &added); err != nil {
		return fmt.Errorf("added_tokens: %w", err)
	}
	t.mask, t.unknown = -1, -1
	for _, token := range added {
		switch token.Content {
		case "[MASK]", "<mask>":
			t.mask = token.ID
		case "[UNK]", "<unk>":
			t.unknown = token.ID
		case "[PAD]", "<pad>":
			t.reserved = append(t.reserved, token.ID)
		}
	}
	if t.mask < 0 || t.unknown < 0 {
		return errors.New("it lacks a mask token or a token for unknown text")
	}
	return nil
}

// Close frees the tokenizer. Later calls of Split fail.
func (t *Tokenizer) Close() error {
	t.closing.Lock()
	defer t.closing.Unlock()
	return t.rust.Close()
}

// Pieces is a split text, without special tokens.
type Pieces struct {
	IDs   []int32
	spans []tokenizers.Offset // in bytes
}

// Split returns the pieces of text, which must be valid UTF-8.
func (t *Tokenizer) Split(text string) (Pieces, error) {
	t.closing.RLock()
	defer t.closing.RUnlock()
	defer trimAfter(text)
	// The library takes C strings, in which a NUL would end the text.
	encoding, err := t.rust.EncodeWithOptionsErr(strings.ReplaceAll(text, "\x00", " "), false, tokenizers.WithReturnOffsets())
	if err != nil {
		return Pieces{}, fmt.Errorf("tokenising: %w", err)
	}
	p := Pieces{IDs: make([]int32, len(encoding.IDs)), spans: encoding.Offsets}
	for i, id := range encoding.IDs {
		p.IDs[i] = int32(id)
		// A SentencePiece vocabulary lists the special tokens as pieces, so text can spell them.
		if slices.Contains(t.reserved, p.IDs[i]) {
			p.IDs[i] = t.unknown
		}
	}
	return p, nil
}

// Spell returns the text of one piece, and nothing for a special token.
func (t *Tokenizer) Spell(id int32) string {
	t.closing.RLock()
	defer t.closing.RUnlock()
	return strings.Trim(t.rust.Decode([]uint32{uint32(id)}, true), " ▁") // SentencePiece's space
}

// Span is a run of pieces. End is exclusive.
type Span struct{ Start, End int }

// Covering returns the pieces that overlap the bytes from start up to end, if there are any.
func (p Pieces) Covering(start, end int) (covering Span, ok bool) {
	for i, span := range p.spans {
		if int(span[0]) < end && int(span[1]) > start {
			if !ok {
				covering.Start, ok = i, true
			}
			covering.End = i + 1
		}
	}
	return covering, ok
}
