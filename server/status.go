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
	BodyBytes    int `json:"body_bytes"`
	TextBytes    int `json:"text_bytes"`
	VectorInputs int `json:"vector_inputs" doc:"In a request to /v1/vectors or /v1/embeddings."`
	InduceInputs int `json:"induce_inputs"`
}

func (s *Server) info(context.Context) (*infoReply, error) {
	return &infoReply{s.engine.Info(), limits{maxBodyBytes, corpus.MaxTextBytes, maxVectorInputs, maxInduceInputs}}, nil
}

type probeReply struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Server) probe(ctx context.Context) (*probeReply, error) {
	return &probeReply{"ok"}, s.engine.Check(ctx)
}
