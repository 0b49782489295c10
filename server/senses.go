package server

import (
	"cmp"
	"context"
	"errors"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/internal/fault"
)

type sensesRequest struct {
	Clauses list[clause] `json:"clauses,omitzero" minItems:"1" doc:"Either these or pairs."`
	Pairs   list[pair]   `json:"pairs,omitzero"   minItems:"1"`
}

// annotations are the other fields of a labelled row, so that such rows can be sent as they are.
type annotations struct {
	ID     ignored `json:"id,omitzero"`
	Source ignored `json:"source,omitzero"`
	Sense  ignored `json:"sense,omitzero"`
}

type (
	clause struct {
		clauses.Clause
		annotations
	}
	pair struct {
		clauses.Pair
		annotations
	}
)

type sensesReply struct {
	Model   string           `json:"model"`
	Results []clauses.Choice `json:"results" doc:"One for each input, in order."`
}

func (s *Server) senses(ctx context.Context, request *sensesRequest) (*sensesReply, error) {
	var marked []clauses.Clause
	for _, c := range request.Clauses {
		marked = append(marked, c.Clause)
	}
	for _, p := range request.Pairs {
		marked = append(marked, p.Clause())
	}
	field := "clauses"
	switch {
	case len(marked) == 0:
		return nil, fault.Invalid("clauses", "is missing or empty, and so is pairs")
	case len(request.Clauses) == 0:
		field = "pairs"
	case len(request.Pairs) > 0:
		return nil, fault.Invalid("pairs", "cannot be given with clauses")
	}
	size := 0
	for _, c := range marked {
		size += len(c.Text)
	}
	if err := cmp.Or(checkSize(field, size, maxTextsBytes), claimMore(ctx, parsedByteCost*size)); err != nil {
		return nil, err
	}
	results, err := s.engine.Senses(ctx, marked, evoke.SenseOptions{})
	if input, ok := errors.AsType[*fault.Error](err); ok {
		return nil, fault.In(field, input.Index, input)
	} else if err != nil {
		return nil, err
	}
	info := s.engine.Info()
	return &sensesReply{cmp.Or(info.SenseModel, info.Analyser), results}, nil
}
