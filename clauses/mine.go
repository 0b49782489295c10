package clauses

import (
	"slices"

	"github.com/evoke-nlp/evoke/syntax"
)

// Row is a labelled clause, as training and scoring read it.
type Row struct {
	ID string `json:"id"`
	Clause
	Sense Sense `json:"sense"`
}

// Clause returns a relation as a clause in the text of its own sentence, given that of the whole document.
func (r Relation) Clause(s syntax.Sentence, text []rune) Clause {
	start, end := s.Span()
	within := func(words []int) []Span {
		spans := Spans(s, words)
		for i, span := range spans {
			spans[i] = Span{span[0] - start, span[1] - start}
		}
		return spans
	}
	return Clause{string(text[start:end]), r.Pair(s).Connective, within(r.Main), within(r.Subordinate)}
}

// silver is the paper's list of connectives that have one sense.
var silver = map[string]Sense{
	"because": Cause, "if": Condition, "unless": Condition,
	"though": Concession, "although": Concession, "even if": Concession, "once": Time, "whenever": Time,
}

// SilverSense returns the sense that a relation's connective alone gives it, if it is one of the paper's.
func (r Relation) SilverSense(s syntax.Sentence) (Sense, bool) {
	sense, ok := silver[r.Pair(s).Connective]
	return sense, ok && slices.Contains(r.Candidates, sense) // not the "if" of "I wonder if"
}
