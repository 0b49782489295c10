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

// analyzeTargets runs the windows that hold a target, each once.
func (e *Engine) analyzeTargets(ctx context.Context, targets []Target, work job) ([]markedVerb, error) {
	a, verbs, err := e.markVerbs(ctx, targets)
	if err != nil {
		return nil, err
	}
	var windows []*analyser.Window
	seen := map[*analyser.Window]bool{}
	for _, v := range verbs {
		if !seen[v.window] {
			windows, seen[v.window] = append(windows, v.window), true
		}
	}
	if err := submit(ctx, e, work, analysing{a}, windows); err != nil {
		return nil, err
	}
	return verbs, nil
}

// frameVectors is quicker than analyzeTargets, where nothing else is wanted.
func (e *Engine) frameVectors(ctx context.Context, targets []Target, work job) ([][]float32, error) {
	a, verbs, err := e.markVerbs(ctx, targets)
	if err != nil {
		return nil, err
	}
	var glances []*analyser.Glance
	glanceAt, indices := map[*analyser.Window]*analyser.Glance{}, make([]int, len(verbs))
	for i, v := range verbs {
		if glanceAt[v.window] == nil {
			glanceAt[v.window] = v.window.Glance()
			glances = append(glances, glanceAt[v.window])
		}
		indices[i] = glanceAt[v.window].Add(v.window, v.word)
	}
	if err := submit(ctx, e, work, glancing{a}, glances); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(verbs))
	for i, v := range verbs {
		vectors[i] = glanceAt[v.window].Frames[indices[i]]
	}
	return vectors, nil
}

// hiddenVectors returns the frame vector that each target has when its verb is hidden.
func (e *Engine) hiddenVectors(ctx context.Context, targets []Target, work job) ([][]float32, error) {
	a, verbs, err := e.markVerbs(ctx, targets)
	if err != nil {
		return nil, err
	}
	hidden := make([]*analyser.Glance, len(verbs))
	for i, v := range verbs {
		hidden[i] = a.Hide(v.sentence, v.word)
	}
	if err := submit(ctx, e, work, glancing{a}, hidden); err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(hidden))
	for i, h := range hidden {
		vectors[i] = h.Frames[0]
	}
	return vectors, nil
}

// markVerbs checks the targets, and prepares the sentences that they are in.
func (e *Engine) markVerbs(ctx context.Context, targets []Target) (*analyser.Analyser, []markedVerb, error) {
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
	byText, verbs := cluster.Groups(texts), make([]markedVerb, len(targets))
	return a, verbs, parallel.Try(ctx, len(byText), func(t int) error { return markInText(a, targets, byText[t], verbs) })
}

// markInText fills in verbs at the given indices, whose targets have one text.
func markInText(a *analyser.Analyser, targets []Target, indices []int, verbs []markedVerb) (err error) {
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
