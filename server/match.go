package server

import (
	"context"
	"slices"

	"github.com/evoke-nlp/evoke"
)

type matchRequest struct {
	Texts    list[prose] `json:"texts"    minItems:"1"`
	Patterns patterns    `json:"patterns" doc:"Those of spaCy's DependencyMatcher."`
}

// patterns is JSON that the matcher reads for itself.
type patterns []byte

func (p *patterns) UnmarshalJSON(content []byte) error {
	*p = slices.Clone(content)
	return nil
}

type matchReply struct {
	Model   string          `json:"model"`
	Results []evoke.Matches `json:"results" doc:"One for each text, in order."`
}

func (s *Server) match(ctx context.Context, request *matchRequest) (*matchReply, error) {
	matcher, err := evoke.NewMatcher(request.Patterns)
	if err != nil {
		return nil, err
	}
	analyses, err := s.analyses(ctx, request.Texts, evoke.Include{Words: true})
	if err != nil {
		return nil, err
	}
	results, err := s.findMatches(ctx, matcher, analyses)
	if err != nil {
		return nil, err
	}
	return &matchReply{s.engine.Info().Analyser, results}, nil
}

// findMatches can claim memory only for what it has found, so only a few searches run at once.
func (s *Server) findMatches(ctx context.Context, matcher *evoke.Matcher, analyses []evoke.Analysis) ([]evoke.Matches, error) {
	if err := s.searches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.searches.Release(1)
	results, err := matcher.Find(ctx, analyses...)
	if err != nil {
		return nil, err
	}
	words := 0
	for _, result := range results {
		for _, match := range result.Matches {
			words += len(match.Nodes)
		}
	}
	return results, claimMore(ctx, words*matchedWordCost)
}
