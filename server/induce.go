package server

import (
	"context"

	"github.com/evoke-nlp/evoke"
)

type induceRequest struct {
	Targets list[target] `json:"targets"         minItems:"1"`
	Method  string       `json:"method,omitzero" doc:"One of the methods in /v1/info. The default is the first."`
	Seed    uint64       `json:"seed,omitzero"   doc:"The same targets and seed give the same frames."`
}

type induceReply struct {
	Model string `json:"model"`
	evoke.Induction
}

func (s *Server) induce(ctx context.Context, request *induceRequest) (*induceReply, error) {
	targets, err := toTargets(request.Targets, maxInduceInputs)
	if err != nil {
		return nil, err
	}
	induction, err := s.engine.Induce(ctx, targets, evoke.InduceOptions{Method: request.Method, Seed: request.Seed})
	if err != nil {
		return nil, err
	}
	return &induceReply{Model: s.engine.Info().Model, Induction: *induction}, nil
}
