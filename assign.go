package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models"
)

// checkSpace refuses an inventory whose vectors are from another model, since they would give wrong frames.
func (e *Engine) checkSpace(name string, space inventory.Space) error {
	own, otherwise := e.info.Analyser, ""
	if space.IsMix() {
		own, otherwise = e.model.Identity, ", or give that --model"
	}
	if models.SameModel(space.Model, own) {
		return nil
	}
	return fault.New(fault.Conflicting, "", "inventory %s was made with another model, %s: run evoke frames reembed on it%s", name, space.Model, otherwise)
}

// Assigned is a target with its frame.
type Assigned struct {
	ID    corpus.ID `json:"id"`
	Lemma string    `json:"lemma"`
	inventory.Evoked
}

// Assign gives each target its frame from an inventory.
func (e *Engine) Assign(ctx context.Context, targets []Target, a *inventory.Assigner) ([]Assigned, error) {
	if err := e.checkSpace(a.Name, a.Space); err != nil {
		return nil, err
	}
	return e.assign(ctx, targets, a, job{})
}

func (e *Engine) assign(ctx context.Context, targets []Target, a *inventory.Assigner, work job) ([]Assigned, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	examples, err := e.examples(ctx, corpusBlock{entries: asEntries(targets)}, a.Space.Recipe(), work)
	if err != nil {
		return nil, err
	}
	assigned := make([]Assigned, len(examples))
	parallel.For(len(examples), func(i int) { assigned[i] = assignExample(a, examples[i]) })
	return assigned, nil
}

func assignExample(a *inventory.Assigner, e shard.Example) Assigned {
	return Assigned{e.Target().ID, e.Lemma, a.Assign(e.Lemma, a.Space.Vector(e).Floats())}
}

// AssignEach is Assign for the targets of a corpus, as bulk work. It gives use the results in order.
func (e *Engine) AssignEach(ctx context.Context, input Corpus, a *inventory.Assigner, progress Progress, use func(Assigned) error) error {
	if err := e.checkSpace(a.Name, a.Space); err != nil {
		return err
	}
	return e.withExamples(ctx, input, a.Space.Recipe(), "", progress, func(examples *shard.Set) error {
		return examples.Each(ctx, func(_ int, example shard.Example) error { return use(assignExample(a, example)) })
	})
}

// assignByEncoder gives the verbs of some analyses their frames, from an inventory whose vectors the analyser does not have.
func (e *Engine) assignByEncoder(ctx context.Context, analyses []Analysis, documents []Document, a *inventory.Assigner, work job) error {
	var verbs []*Verb
	var targets []Target
	for d, analysis := range analyses {
		text := []rune(documents[d].Text)
		for _, s := range analysis.Sentences {
			sentence := string(text[s.Start:s.End])
			for i, v := range s.Verbs {
				verbs, targets = append(verbs, &s.Verbs[i]), append(targets, Target{Text: sentence, Start: v.Start - s.Start, End: v.End - s.Start, Lemma: v.Lemma})
			}
		}
	}
	assigned, err := e.assign(ctx, targets, a, work)
	for i := range assigned {
		verbs[i].Evoked = assigned[i].Evoked
	}
	return fault.In("", 0, err)
}

func asEntries(targets []Target) []corpus.Entry {
	entries := make([]corpus.Entry, len(targets))
	for i, target := range targets {
		target.ID = target.ID.Or(i)
		entries[i] = corpus.Entry{Target: target, Marked: true}
	}
	return entries
}
