package server

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/fault"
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
	texts, err := toTexts(request.Texts, maxAnalyzeBytes)
	if err != nil {
		return nil, err
	}
	if include.Frames, err = s.Inventories.Assigner(request.Inventory); err != nil {
		return nil, err
	}
	if err := claimMore(ctx, analysisCost(texts, include)); err != nil {
		return nil, err
	}
	results, err := s.engine.Analyze(ctx, texts, include)
	if err != nil {
		return nil, err
	}
	return &analyzeReply{s.engine.Info().Analyser, include.Frames.Name, s.engine.Info().SenseModel, results}, nil
}

// prose is a string that cannot be null, which would otherwise pass for an empty text.
type prose string

func (p *prose) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err == nil && token.Kind() != '"' {
		return fault.Invalid("", "must be a string")
	}
	*p = prose(token.String())
	return err
}

func toTexts(given list[prose], limit int) ([]string, error) {
	if err := given.check("texts", maxInputs); err != nil {
		return nil, err
	}
	texts, size := make([]string, len(given)), 0
	for i, text := range given {
		texts[i], size = string(text), size+len(text)
	}
	return texts, checkSize("texts", size, limit)
}
