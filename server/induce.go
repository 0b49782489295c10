package server

import (
	"context"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/fault"
)

type induceRequest struct {
	Targets     list[target] `json:"targets,omitzero"     minItems:"1" doc:"Either these or texts."`
	Texts       list[prose]  `json:"texts,omitzero"       minItems:"1" doc:"Every verb is a target, whose id is its text's index, a colon and its offset."`
	Method      string       `json:"method,omitzero"      doc:"One of the methods in /v1/info. The default is the first."`
	Granularity *float64     `json:"granularity,omitzero" nullable:"false" minimum:"0.1" maximum:"10" doc:"Above 1 for more and finer frames, below for fewer."`
	Seed        uint64       `json:"seed,omitzero"        doc:"The same input and seed give the same frames."`
}

func (s *Server) induce(ctx context.Context, request *induceRequest) (*evoke.Induction, error) {
	options := evoke.InduceOptions{Method: request.Method, Granularity: or(request.Granularity, 1), Seed: request.Seed}
	if err := evoke.CheckGranularity(options.Granularity); err != nil {
		return nil, err
	}
	switch {
	case len(request.Targets) > 0 && len(request.Texts) > 0:
		return nil, fault.Invalid("texts", "cannot be given with targets")
	case len(request.Targets) > 0:
		targets, err := toTargets(request.Targets, maxInputs)
		if err != nil {
			return nil, err
		}
		return s.engine.Induce(ctx, targets, options)
	case len(request.Texts) > 0:
		texts, err := toTexts(request.Texts, maxInduceBytes)
		if err != nil {
			return nil, err
		}
		return s.engine.InduceFromTexts(ctx, texts, options)
	default:
		return nil, fault.Invalid("targets", "is missing or empty, and so is texts")
	}
}
