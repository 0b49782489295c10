package evoke

import (
	"context"
	"fmt"
	"os"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax"
)

// Relation says how a subordinate clause relates to its main clause.
type Relation struct {
	Construction string          `json:"construction"`
	Connective   []clauses.Span  `json:"connective"   doc:"Empty for a participial clause."`
	Main         []clauses.Span  `json:"main"`
	Subordinate  []clauses.Span  `json:"subordinate"`
	Candidates   []clauses.Sense `json:"candidates"`
	clauses.Choice
	Skeleton string `json:"skeleton" doc:"The construction's AMR, whose role may list its candidates."`
	AMR      string `json:"amr"      doc:"The two predicates under the chosen sense, in PENMAN."`

	// InWords is the same relation, among its sentence's Words.
	InWords clauses.Relation `json:"-"`
}

// lexicon returns the built-in lexicon, with the file of Options.Lexicon added to it.
func (o Options) lexicon() (*clauses.Lexicon, error) {
	if o.Lexicon == "" {
		return clauses.BuiltIn(), nil
	}
	content, err := corpus.Reader{Stdin: os.Stdin}.ReadText(o.Lexicon)
	if err != nil {
		return nil, err
	}
	lexicon, err := clauses.ParseLexicon(clauses.BuiltInFile, []byte(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Lexicon, err)
	}
	return lexicon, nil
}

// Lexicon returns the constructions that the engine finds.
func (e *Engine) Lexicon() *clauses.Lexicon { return e.lexicon }

// findRelations chooses senses by the analyser's head.
func (e *Engine) findRelations(s *analyser.Sentence) ([]Relation, error) {
	found, err := e.lexicon.Find(s.Words)
	relations := make([]Relation, len(found))
	for i, r := range found {
		relations[i] = Relation{
			Construction: r.Name, Candidates: r.Candidates, Skeleton: r.Skeleton, InWords: r,
			Connective: clauses.Spans(s.Words, r.Connective), Main: clauses.Spans(s.Words, r.Main), Subordinate: clauses.Spans(s.Words, r.Subordinate),
		}
		relations[i].resolve(s.Words, chooseByHead(s, r.Parts, r.Candidates))
	}
	return relations, err
}

func (r *Relation) resolve(words syntax.Sentence, choice clauses.Choice) {
	r.Choice, r.InWords.Choice = choice, choice
	r.AMR = clauses.Graph(words, []clauses.Relation{r.InWords}).String()
}

func chooseByHead(s *analyser.Sentence, parts clauses.Parts, candidates []clauses.Sense) clauses.Choice {
	if len(candidates) == 1 { // and then s may be nil
		return clauses.Choose(candidates, nil)
	}
	logits := map[clauses.Sense]float64{}
	for i, logit := range s.SenseLogits(parts.Features()) {
		logits[clauses.Senses[i]] = logit
	}
	return clauses.Choose(candidates, logits)
}

// rechoose has the sense model choose again for each ambiguous relation. The analyses must have their words.
func (e *Engine) rechoose(ctx context.Context, analyses []Analysis, work job) error {
	var questions []question
	var answer []func(clauses.Choice)
	for _, analysis := range analyses {
		for _, s := range analysis.Sentences {
			for i := range s.Relations {
				if r := &s.Relations[i]; len(r.Candidates) > 1 {
					questions = append(questions, question{r.InWords.Pair(s.Words), r.Candidates})
					answer = append(answer, func(choice clauses.Choice) { r.resolve(s.Words, choice) })
				}
			}
		}
	}
	choices, err := e.chooseByModel(ctx, questions, work)
	for i, choice := range choices {
		answer[i](choice)
	}
	return err
}
