package server

import (
	"context"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
)

type infoReply struct {
	evoke.Info
	Limits limits `json:"limits"`
}

type limits struct {
	BodyBytes     int `json:"body_bytes"`
	TextBytes     int `json:"text_bytes" doc:"Of a target's text, or an input to /v1/embeddings."`
	VectorInputs  int `json:"vector_inputs" doc:"In a request to /v1/vectors, /v1/assign or /v1/embeddings."`
	Inputs        int `json:"inputs" doc:"In any other request."`
	AnalyzeBytes  int `json:"analyze_bytes" doc:"Of all the texts in a request to /v1/analyze or /v1/match."`
	TextsBytes    int `json:"texts_bytes" doc:"Of all the texts in any other request, but for a job and for targets to induce from."`
	PatternBytes  int `json:"pattern_bytes" doc:"Of all the patterns in a request to /v1/match."`
	Connections   int `json:"connections"`
	RequestMemory int `json:"request_memory" doc:"The bytes that all requests under way may take."`
}

func (s *Server) info(context.Context) (*infoReply, error) {
	return &infoReply{s.engine.Info(), limits{
		maxBodyBytes, corpus.MaxTextBytes, maxVectorInputs, maxInputs, maxAnalyzeBytes, maxTextsBytes,
		evoke.MaxPatternBytes, s.MaxConnections, s.RequestMemory,
	}}, nil
}
