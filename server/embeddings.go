package server

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/internal/fault"
)

type embeddingsRequest struct {
	Input      texts  `json:"input"`
	Format     format `json:"encoding_format,omitzero" enum:"float,base64,base64_float16"`
	Truncate   bool   `json:"truncate,omitzero"        doc:"Keep the start of a text that is too long, instead of refusing it."`
	Dimensions *int   `json:"dimensions,omitzero"      nullable:"false" doc:"Must be the model's own, if given."`
	Model      string `json:"model,omitzero"           doc:"Ignored: a server has one model, which the reply names."`
	User       string `json:"user,omitzero"            doc:"Ignored."`
}

// texts is a string or a list of them. OpenAI also takes token ids, but they are of its own vocabulary.
type texts struct{ list[string] }

func (t *texts) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() == '[' {
		return json.UnmarshalDecode(decoder, &t.list)
	}
	t.list = make(list[string], 1)
	return json.UnmarshalDecode(decoder, &t.list[0])
}

type embeddingsReply struct {
	Object string      `json:"object" enum:"list"`
	Data   []embedding `json:"data"`
	Model  string      `json:"model"`
	Usage  usage       `json:"usage"`
}

type embedding struct {
	Object    string `json:"object" enum:"embedding"`
	Index     int    `json:"index"`
	Embedding vector `json:"embedding"`
}

type usage struct {
	PromptTokens int `json:"prompt_tokens"`
	TotalTokens  int `json:"total_tokens"`
}

func (s *Server) embeddings(ctx context.Context, request *embeddingsRequest) (*embeddingsReply, error) {
	if err := request.Format.check(); err != nil {
		return nil, err
	}
	if err := request.Input.check("input", maxVectorInputs); err != nil {
		return nil, err
	}
	info := s.engine.Info()
	if or(request.Dimensions, info.EmbeddingDimensions) != info.EmbeddingDimensions {
		return nil, fault.Invalid("dimensions", "must be %d for this model", info.EmbeddingDimensions)
	}
	if err := claimToEncode(ctx, "input", request.Input.list, len(request.Input.list)*info.EmbeddingDimensions); err != nil {
		return nil, err
	}
	vectors, tokens, err := s.engine.Embed(ctx, request.Input.list, request.Truncate)
	if err != nil {
		return nil, err
	}

	reply := &embeddingsReply{Object: "list", Data: make([]embedding, len(vectors)), Model: info.Model, Usage: usage{tokens, tokens}}
	for i, v := range vectors {
		reply.Data[i] = embedding{Object: "embedding", Index: i, Embedding: vector{v, request.Format}}
	}
	return reply, nil
}
