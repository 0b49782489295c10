package server

import (
	"context"

	"github.com/evoke-nlp/evoke"
)

type assignRequest struct {
	Targets   list[target] `json:"targets"            minItems:"1"`
	Inventory string       `json:"inventory,omitzero" doc:"The default is framenet."`
}

type assignReply struct {
	Model     string           `json:"model"`
	Inventory string           `json:"inventory"`
	Results   []evoke.Assigned `json:"results" doc:"One for each target, in order."`
}

func (s *Server) assign(ctx context.Context, request *assignRequest) (*assignReply, error) {
	targets, err := toTargets(request.Targets, maxVectorInputs)
	if err != nil {
		return nil, err
	}
	assigner, err := s.Inventories.Assigner(request.Inventory)
	if err != nil {
		return nil, err
	}
	if err := claimToEncode(ctx, "targets", textsOf(targets), 0); err != nil {
		return nil, err
	}
	results, err := s.engine.Assign(ctx, targets, assigner)
	return &assignReply{assigner.Space.Model, assigner.Name, results}, err
}
