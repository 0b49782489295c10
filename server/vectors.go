package server

import (
	"context"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models/analyser"
)

type vectorsRequest struct {
	Targets list[target] `json:"targets"                  minItems:"1"`
	Kind    evoke.Kind   `json:"kind"                     enum:"word,mask,mix,frame"`
	Layer   *int         `json:"layer,omitzero"           nullable:"false" minimum:"1" doc:"The default is the last layer but one. Not for frame."`
	Alpha   *float64     `json:"alpha,omitzero"           nullable:"false" minimum:"0" maximum:"1" doc:"The weight of mask in mix. The default is 0.7."`
	Format  format       `json:"encoding_format,omitzero" enum:"float,base64,base64_float16"`
}

type vectorsReply struct {
	Model   string   `json:"model"`
	Layer   int      `json:"layer,omitzero" doc:"Absent for frame."`
	Vectors []vector `json:"vectors" doc:"One for each target, in order."`
}

func (s *Server) vectors(ctx context.Context, request *vectorsRequest) (*vectorsReply, error) {
	if err := request.Format.check(); err != nil {
		return nil, err
	}
	targets, err := toTargets(request.Targets, maxVectorInputs)
	if err != nil {
		return nil, err
	}
	if request.Kind == evoke.Frame && request.Layer != nil {
		return nil, fault.Invalid("layer", "cannot be chosen for the kind frame")
	}
	info := s.engine.Info()
	if err := claimToEncode(ctx, "targets", textsOf(targets), len(targets)*max(info.Dimensions, analyser.FrameWidth)); err != nil {
		return nil, err
	}
	options := evoke.VectorOptions{Kind: request.Kind, Layer: or(request.Layer, info.DefaultLayer), Alpha: or(request.Alpha, frames.DefaultAlpha)}
	vectors, err := s.engine.Vectors(ctx, targets, options)
	if err != nil {
		return nil, err
	}

	reply := &vectorsReply{Model: info.Model, Layer: options.Layer, Vectors: make([]vector, len(vectors))}
	if request.Kind == evoke.Frame {
		reply.Model, reply.Layer = info.Analyser, 0
	}
	for i, v := range vectors {
		reply.Vectors[i] = vector{v, request.Format}
	}
	return reply, nil
}
