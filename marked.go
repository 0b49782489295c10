package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax"
)

// markedVerb is a target among the analyser's words.
type markedVerb struct {
	sentence *analyser.Sentence
	word     int
	window   *analyser.Window
}

// analyzeTargets returns each target's frame vector and lemma. Only the windows that hold a target run, each once.
// The lemma is empty where the target marks only part of a word, since the word's would not be its own.
func (e *Engine) analyzeTargets(ctx context.Context, targets []Target, work job) (vectors [][]float32, lemmas []string, err error) {
	texts := make([]string, len(targets))
	for i, target := range targets {
		if _, _, err := target.Bytes(); err != nil {
			return nil, nil, fault.In("targets", i, err)
		}
		texts[i] = target.Text
	}
	a, err := e.analyser.get(ctx)
	if err != nil {
		return nil, nil, err
	}
	textOf, _ := cluster.Label(texts)
	byText := cluster.Members(textOf)
	verbs := make([]markedVerb, len(targets))
	if err := parallel.Try(ctx, len(byText), func(t int) error { return markVerbs(a, targets, byText[t], verbs) }); err != nil {
		return nil, nil, err
	}

	var windows []*analyser.Window
	seen := map[*analyser.Window]bool{}
	for _, v := range verbs {
		if !seen[v.window] {
			windows, seen[v.window] = append(windows, v.window), true
		}
	}
	if err := submit(ctx, e, work, analysing{a}, windows); err != nil {
		return nil, nil, err
	}

	vectors, lemmas = make([][]float32, len(targets)), make([]string, len(targets))
	for i, v := range verbs {
		vectors[i] = v.sentence.Frames[v.word]
		if word := v.sentence.Words[v.word]; word.Start >= targets[i].Start && word.End <= targets[i].End {
			lemmas[i] = v.sentence.Words.Verb(v.word).Lemma
		}
	}
	return vectors, lemmas, nil
}

// markVerbs fills in verbs at the given indices, whose targets have one text.
func markVerbs(a *analyser.Analyser, targets []Target, indices []int, verbs []markedVerb) (err error) {
	sentences := a.Split(targets[indices[0]].Text)
	prepared := make([]*analyser.Sentence, len(sentences))
	for _, i := range indices {
		s, word, ok := syntax.Locate(sentences, targets[i].Start, targets[i].End)
		if !ok {
			return fault.In("targets", i, corpus.ErrNoWord)
		}
		if prepared[s] == nil {
			if prepared[s], err = a.Prepare(sentences[s], true); err != nil {
				return err
			}
		}
		verbs[i] = markedVerb{prepared[s], word, prepared[s].Mark(word)}
	}
	return nil
}
