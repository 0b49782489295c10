package tokenizer

import "strings"

// SplitWords returns the pieces of each word, and at least one. It suits tokenizers that split at spaces.
// The pieces must not be changed.
func (t *Tokenizer) SplitWords(words []string) ([][]int32, error) {
	pieces := make([][]int32, len(words))
	var others []string
	for i, word := range words {
		if known, ok := t.wholeWords.Load(word); ok {
			pieces[i] = known.([]int32)
		} else {
			others = append(others, word)
		}
	}
	if len(others) == 0 {
		return pieces, nil
	}

	p, err := t.Split(strings.Join(others, " "))
	if err != nil {
		return nil, err
	}
	from, wordEnd := 0, -1
	for i, word := range words {
		if pieces[i] != nil {
			continue
		}
		wordEnd += 1 + len(word)
		to := from
		for to < len(p.IDs) && int(p.spans[to][0]) < wordEnd {
			to++
		}
		if pieces[i] = p.IDs[from:to:to]; to == from {
			pieces[i] = []int32{t.unknown}
		} else if to == from+1 && t.Spell(p.IDs[from]) == word {
			t.wholeWords.Store(strings.Clone(word), []int32{p.IDs[from]})
		}
		from = to
	}
	return pieces, nil
}
