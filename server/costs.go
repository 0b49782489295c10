package server

import (
	"context"
	"slices"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// These are estimates of the bytes that a request takes at its peak.

const (
	valueCost       = 24   // a number in a vector, and in the reply's growing buffer
	matchedWordCost = 1000 // its share of a match's map, and its JSON
	parsedByteCost  = 64   // of text in the analyser
)

// bodyCost covers a body and its decoded copy, in which even an empty input is a struct.
func bodyCost(size int) int { return 4*size + min(64*size, 32<<20) }

// inflatedCost takes gzipped files to be as large as they may be.
func (in JobInput) inflatedCost() int {
	if slices.ContainsFunc(in.Files, func(file upload) bool { return file.inflated() != nil }) {
		return 4 * maxBodyBytes
	}
	return 0
}

// claimToEncode allows for a token in every byte, and for so many values in the reply.
// The tokeniser needs far more than its result, for one text on each core.
func claimToEncode(ctx context.Context, field string, texts []string, values int) error {
	const perToken, whileTokenising = 24, 400
	total, longest := 0, 0
	for _, text := range texts {
		total, longest = total+len(text), max(longest, len(text))
	}
	if err := checkSize(field, total, maxTextsBytes); err != nil {
		return err
	}
	return claimMore(ctx, perToken*total+whileTokenising*min(total, longest*parallel.Cores())+valueCost*values)
}

// textsOf has only once a text that targets in a row share.
func textsOf(targets []evoke.Target) []string {
	texts := make([]string, len(targets))
	for i, target := range targets {
		texts[i] = target.Text
	}
	return slices.Compact(texts)
}

func analysisCost(bytes int, include evoke.Include) int {
	if include.Words || include.Vectors {
		return 3 * parsedByteCost * bytes
	}
	return parsedByteCost * bytes
}

// inductionCost levels off, since a corpus goes through in blocks. The engine bounds the clustering.
func inductionCost(input evoke.Corpus) int { return min(2*parsedByteCost*int(input.Bytes), 256<<20) }
