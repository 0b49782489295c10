package evoke

import (
	"cmp"
	"context"
	"slices"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models/analyser"
)

// SenseOptions say how to choose senses.
type SenseOptions struct {
	// Free chooses among the paper's four senses whatever the connective, and not among the lexicon's candidates.
	Free bool
}

// Senses chooses a sense for each clause.
func (e *Engine) Senses(ctx context.Context, marked []clauses.Clause, options SenseOptions) ([]clauses.Choice, error) {
	questions := make([]question, len(marked))
	for i, c := range marked {
		if err := cmp.Or(corpus.CheckText("text", c.Text), c.Check()); err != nil {
			return nil, fault.In("clauses", i, err)
		}
		if questions[i] = (question{c.Pair(), e.lexicon.Candidates(c.Connective)}); options.Free {
			questions[i].candidates = clauses.PaperSenses
		}
	}
	if e.senseModel != nil {
		return e.chooseByModel(ctx, questions, job{})
	}

	a, err := e.analyser.get(ctx)
	if err != nil {
		return nil, err
	}
	sentences, parts := make([]*analyser.Sentence, len(marked)), make([]clauses.Parts, len(marked))
	err = parallel.Try(ctx, len(marked), func(i int) (err error) {
		words := slices.Concat(a.Split(marked[i].Text)...) // the text is one sentence
		if parts[i], err = marked[i].Locate(words); err == nil && len(questions[i].candidates) > 1 {
			sentences[i], err = a.Prepare(words, false)
		}
		return fault.In("clauses", i, err)
	})
	if err != nil {
		return nil, err
	}
	if err := submit(ctx, e, job{}, analysing{a}, windowsOf(sentences)); err != nil {
		return nil, err
	}
	choices := make([]clauses.Choice, len(marked))
	for i, s := range sentences {
		choices[i] = chooseByHead(s, parts[i], questions[i].candidates)
	}
	return choices, nil
}
