package models

import "github.com/evoke-nlp/evoke/models/bert"

// WordVectors returns, by UseWeights, the mean input embedding of each word's pieces.
func (c *Checkpoint) WordVectors(words []string) (table map[string][]float32, err error) {
	table = make(map[string][]float32, len(words))
	err = c.UseWeights(func(w *bert.Weights) error {
		for _, word := range words {
			pieces, err := c.Tokenizer.Split(" " + word) // byte-level vocabularies spell a word with its space
			if err != nil {
				return err
			}
			table[word] = make([]float32, c.Width)
			for _, id := range pieces.IDs {
				for i, x := range w.Words.Row(min(int(id), w.Words.Rows-1)) {
					table[word][i] += x / float32(len(pieces.IDs))
				}
			}
		}
		return nil
	})
	return table, err
}
