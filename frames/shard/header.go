package shard

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/database"
)

// Format is that of a shard's file.
var Format = database.Format{Name: "a shard", Mark: "evSH", Version: 1, CacheKiB: 512, Schema: `
	CREATE TABLE header (json TEXT NOT NULL);
	CREATE TABLE blocks (
		number   INTEGER PRIMARY KEY,
		input    TEXT NOT NULL, -- a digest of the block's text and of the recipe
		passages BLOB NOT NULL,
		frame    BLOB,
		word     BLOB,
		mask     BLOB,
		checksum INTEGER NOT NULL
	);
	CREATE INDEX inputs ON blocks (number, input);`}

// Recipe says which vectors examples have, and what made them. Device and precision are no part of it.
type Recipe struct {
	Method    string `json:"method"`            // for which they were made
	Analyser  string `json:"analyser,omitzero"` // set if they have frame vectors
	Encoder   string `json:"encoder,omitzero"`  // set if they have WORD, and MASK too unless its layer is 0
	WordLayer int    `json:"word_layer,omitzero"`
	MaskLayer int    `json:"mask_layer,omitzero"`
}

// Share is shard Index of so many, counted from 0.
type Share struct {
	Index int `json:"index"`
	Of    int `json:"of"`
}

// Whole is the share that has every block.
var Whole = Share{0, 1}

// ParseShare reads "I/N".
func ParseShare(text string) (s Share, err error) {
	if _, err := fmt.Sscanf(text, "%d/%d", &s.Index, &s.Of); err != nil || s.String() != text || !s.isValid() {
		return s, fmt.Errorf("shard %q: must be I/N, with I from 0 to N-1", text)
	}
	return s, nil
}

func (s Share) isValid() bool { return s.Index >= 0 && s.Index < s.Of }

// Has reports whether a block belongs to the share.
func (s Share) Has(block int) bool { return block%s.Of == s.Index }

func (s Share) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

// Header describes a finished shard.
type Header struct {
	Recipe
	Share  Share  `json:"share"`
	Corpus string `json:"corpus"` // a digest of the whole corpus
	Blocks int    `json:"blocks"` // of the whole corpus
}

func readHeader(q database.Querier) (header Header, finished bool, err error) {
	rows, err := database.Column[[]byte](q, `SELECT json FROM header`)
	if err != nil || len(rows) == 0 {
		return header, false, err
	}
	if json.Unmarshal(rows[0], &header) != nil || !header.Share.isValid() || header.Blocks < 0 {
		return header, false, database.ErrDamaged
	}
	return header, true, nil
}
