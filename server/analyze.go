package server

import (
	"cmp"
	"context"

	"github.com/evoke-nlp/evoke"
)

type analyzeRequest struct {
	Texts     list[prose]  `json:"texts"            minItems:"1"`
	Include   list[string] `json:"include,omitzero" enum:"words,vectors"`
	Inventory string       `json:"inventory,omitzero" doc:"That whose frames verbs get. The default is framenet."`
}

type analyzeReply struct {
	Model      string           `json:"model"`
	Inventory  string           `json:"inventory"`
	SenseModel string           `json:"sense_model,omitzero"`
	Results    []evoke.Analysis `json:"results" doc:"One for each text, in order."`
}

func (s *Server) analyze(ctx context.Context, request *analyzeRequest) (*analyzeReply, error) {
	include, err := evoke.ParseInclude(request.Include)
	if err != nil {
		return nil, err
	}
	if include.Frames, err = s.Inventories.Assigner(request.Inventory); err != nil {
		return nil, err
	}
	results, err := s.analyses(ctx, request.Texts, include)
	if err != nil {
		return nil, err
	}
	return &analyzeReply{s.engine.Info().Analyser, include.Frames.Name, s.engine.Info().SenseModel, results}, nil
}

// analyses checks the texts of a request, and claims their memory first.
func (s *Server) analyses(ctx context.Context, given list[prose], include evoke.Include) ([]evoke.Analysis, error) {
	texts, size := make([]string, len(given)), 0
	for i, text := range given {
		texts[i], size = string(text), size+len(text)
	}
	if err := cmp.Or(given.check("texts", maxInputs), checkSize("texts", size, maxAnalyzeBytes)); err != nil {
		return nil, err
	}
	if err := claimMore(ctx, analysisCost(size, include)); err != nil {
		return nil, err
	}
	return s.engine.Analyze(ctx, texts, include)
}
