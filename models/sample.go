package models

import (
	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

// SampleTexts show the int8 path which channels run large. Those are much the same for any text,
// and a value beyond what these reach is never clipped, so a few sentences in mixed styles do.
var SampleTexts = []string{
	"She bought a bike since her car had failed.",
	`"Don't wait for me," he said, and walked slowly back towards the harbour; nobody followed him.`,
	"In 1987 the council (then led by Okafor) raised $4.2 million to rebuild two bridges - both were finished early.",
	"can you tell me why my printer keeps jamming?? thanks",
	"Cells that lack the protein divide more slowly , although they still respond to heat .",
}

// sample returns a few typical sequences, every other one with a masked piece.
func (c *Checkpoint) sample() ([]*bert.Sequence, error) {
	sample := make([]*bert.Sequence, len(SampleTexts))
	for i, text := range SampleTexts {
		pieces, err := c.Tokenizer.Split(text)
		if err != nil {
			return nil, err
		}
		sequence := c.Tokenizer.Word
		if i%2 == 0 {
			sequence = c.Tokenizer.Masked
		}
		middle := len(pieces.IDs) / 2
		ids, _ := sequence(pieces, tokenizer.Span{Start: middle, End: middle + 1}, c.MaxTokens)
		if sample[i] = bert.Whole(ids); c.weights.Types.Rows > 0 {
			sample[i].Types = make([]int32, len(ids))
		}
	}
	return sample, nil
}
