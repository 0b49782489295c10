package server

import (
	"context"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// CorpusFields are those of a request that brings a corpus.
type CorpusFields struct {
	Targets   list[target]        `json:"targets,omitzero"   minItems:"1" doc:"Either these, texts or documents."`
	Texts     list[prose]         `json:"texts,omitzero"     minItems:"1" doc:"Every verb is a target, whose id is its text's index, a colon and its offset."`
	Documents list[namedDocument] `json:"documents,omitzero" minItems:"1" doc:"Texts with ids of their own."`
}

type namedDocument struct {
	ID   corpus.ID `json:"id,omitzero"`
	Text *string   `json:"text" nullable:"false"`
}

// corpus checks the fields. limit is on the bytes of texts or documents.
func (f CorpusFields) corpus(limit int) (c evoke.Corpus, err error) {
	var entries []corpus.Entry
	for i, row := range f.Targets {
		target, err := row.Target()
		if err != nil {
			return c, fault.In("targets", i, err)
		}
		entries = append(entries, corpus.Entry{Target: target, Marked: true, Label: row.Frame})
	}
	for _, text := range f.Texts {
		entries = append(entries, corpus.Entry{Target: corpus.Target{Text: string(text)}})
	}
	for i, document := range f.Documents {
		if document.Text == nil {
			return c, fault.In("documents", i, fault.Invalid("text", "is missing"))
		}
		if err := corpus.CheckDocument("text", *document.Text); err != nil {
			return c, fault.In("documents", i, err)
		}
		entries = append(entries, corpus.Entry{Target: corpus.Target{ID: document.ID, Text: *document.Text}})
	}

	switch {
	case len(entries) == 0:
		return c, fault.Invalid("targets", "is missing or empty, and so are texts and documents")
	case len(entries) > max(len(f.Targets), len(f.Texts), len(f.Documents)):
		return c, fault.Invalid("", "only one of targets, texts and documents can be given")
	}
	if c, err = evoke.FromEntries(entries); err == nil && len(f.Targets) == 0 {
		err = checkSize("texts", int(c.Bytes), limit)
	}
	return c, err
}

type induceRequest struct {
	CorpusFields
	frames.Settings
}

func (s *Server) induce(ctx context.Context, request *induceRequest) (*evoke.Induction, error) {
	input, err := request.corpus(maxTextsBytes)
	if err != nil {
		return nil, err
	}
	if err := claimMore(ctx, inductionCost(input)); err != nil {
		return nil, err
	}
	return s.engine.Induce(ctx, input, evoke.InduceOptions{Settings: request.Settings}, evoke.Output{})
}
