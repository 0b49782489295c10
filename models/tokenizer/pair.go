package tokenizer

import (
	"errors"
	"slices"
)

// Pair is two texts as BERT reads them, with token type 1 for the second.
type Pair struct {
	IDs   []int32 `json:"ids"`
	Types []int32 `json:"types"`
}

// Pair encodes two texts in at most limit tokens. Each has half of the room, and keeps its start.
func (t *Tokenizer) Pair(first, second string, limit int) (Pair, error) {
	a, errFirst := t.Split(first)
	b, errSecond := t.Split(second)
	room := (limit - SpecialTokens - 1) / 2
	head, tail := t.Enclose(a.IDs[:min(len(a.IDs), room)]), t.Enclose(b.IDs[:min(len(b.IDs), room)])[1:]
	return Pair{slices.Concat(head, tail), append(make([]int32, len(head)), slices.Repeat([]int32{1}, len(tail))...)}, errors.Join(errFirst, errSecond)
}
