// Package analyser gives a sentence its tags, lemmas and tree, and each verb a frame vector, in one pass.
//
// It is the first layers of the default encoder, with a low-rank adapter merged in, and small heads.
// docs/model-card.md says what it learned from, and train/ rebuilds it.
package analyser

import (
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/tokenizer"
	"github.com/evoke-nlp/evoke/syntax"
)

// Input is a run of words as the network reads it, in training and in use.
type Input struct {
	IDs   []int32 `json:"ids"`
	Types []int32 `json:"types"` // for each token, what the uncased pieces lose: see typeOf
	// The first and the last token of each word. Word 0 is the root, which has the sequence's first token.
	First []int32 `json:"first"`
	Last  []int32 `json:"last"`
}

const (
	// A word such as a URL keeps its first pieces and its last.
	maxWordPieces = 8
	maxWordBytes  = 64

	// A longer sentence is read in windows. Few in the treebanks are longer, and attention costs the square.
	maxWindowTokens = 256
)

// Types is how many token types there are. Type 0 is that of the special tokens.
const Types = 1 + 3*int(syntax.Shapes)

// typeOf tells a word's shape, and whether the piece starts it after a space, starts it without one, or goes on with it.
func typeOf(s syntax.Sentence, word, piece int) int32 {
	place := 0
	if piece > 0 {
		place = 2
	} else if !s.SpaceBefore(word) {
		place = 1
	}
	return int32(1 + 3*int(syntax.ShapeOf(s[word].Form)) + place)
}

// Encode returns the windows of a sentence: runs of words that together are all of it. Most have one.
func Encode(t *tokenizer.Tokenizer, s syntax.Sentence) ([]Input, error) {
	forms := make([]string, len(s))
	for i, word := range s {
		forms[i] = strings.ToValidUTF8(syntax.Fold(word.Form[:min(len(word.Form), maxWordBytes)]), "")
	}
	pieces, err := t.SplitWords(forms)
	if err != nil {
		return nil, err
	}
	for i, p := range pieces {
		if len(p) > maxWordPieces {
			pieces[i] = slices.Delete(p, maxWordPieces-1, len(p)-1)
		}
	}

	var windows []Input
	for from := 0; from < len(s); {
		to := windowEnd(s, pieces, from)
		in := Input{Types: []int32{0}, First: []int32{0}, Last: []int32{0}}
		for word := from; word < to; word++ {
			in.First = append(in.First, int32(len(in.Types)))
			for piece := range pieces[word] {
				in.Types = append(in.Types, typeOf(s, word, piece))
			}
			in.Last = append(in.Last, int32(len(in.Types)-1))
		}
		in.IDs, in.Types = t.Enclose(slices.Concat(pieces[from:to]...)), append(in.Types, 0)
		windows, from = append(windows, in), to
	}
	return windows, nil
}

// windowEnd takes as many words as fit. If some are left, it prefers to stop after punctuation.
func windowEnd(s syntax.Sentence, pieces [][]int32, from int) int {
	to, tokens := from, tokenizer.SpecialTokens
	for ; to < len(s) && tokens+len(pieces[to]) <= maxWindowTokens; to++ {
		tokens += len(pieces[to])
	}
	if to == len(s) {
		return to
	}
	for _, marks := range []string{".;:!?", ","} {
		for end := to; end > (from+to)/2; end-- {
			if strings.Contains(marks, s[end-1].Form) {
				return end
			}
		}
	}
	return to
}

// Sequence returns the window for the encoder, asking in order for the tokens that start or end a word.
func (in Input) Sequence() *bert.Sequence {
	rows := slices.Concat(in.First, in.Last)
	slices.Sort(rows)
	return &bert.Sequence{IDs: in.IDs, Types: in.Types, Rows: slices.Compact(rows)}
}

// Words returns how many words the window has, without the root.
func (in Input) Words() int { return len(in.First) - 1 }

// Tokens returns the window's length.
func (in Input) Tokens() int { return len(in.IDs) }
