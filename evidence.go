package evoke

import (
	"context"
	"fmt"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// The steps by which an inducer gathers what its method needs.

func (in *inducer) step(name string) job {
	work := job{Bulk: true, Sequel: in.admitted}
	if in.admitted = true; in.options.Progress != nil {
		work.Progress = func(done, total int64) { in.options.Progress(name, done, total) }
	}
	return work
}

// takeTargets runs the analyser for the targets that need a frame vector or lack a lemma.
func (in *inducer) takeTargets(ctx context.Context, targets []Target) error {
	in.targets, in.evidence.Verbs = targets, make([]string, len(targets))
	var indices []int
	var wanted []Target
	for i, target := range targets {
		var err error
		if in.evidence.Verbs[i], err = target.Verb(); err != nil {
			return fault.In("targets", i, err)
		}
		if in.method.Needs == frames.FrameVectors || !target.HasLemma() {
			indices, wanted = append(indices, i), append(wanted, target)
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	vectors, lemmas, err := in.analyzeTargets(ctx, wanted, in.step("analysing"))
	if err != nil {
		return fault.Renumber(err, indices)
	}
	for j, i := range indices {
		if !targets[i].HasLemma() && lemmas[j] != "" {
			in.evidence.Verbs[i] = corpus.FoldLemma(lemmas[j])
		}
	}
	if in.method.Needs == frames.FrameVectors {
		in.evidence.Frame = vectors
	}
	return nil
}

// takeDocuments makes a target of every verb, in the text of its sentence.
func (in *inducer) takeDocuments(ctx context.Context, documents []Document) error {
	options := StreamOptions{Include: Include{Vectors: in.method.Needs == frames.FrameVectors}}
	if report := in.step("analysing").Progress; report != nil {
		var total int64
		for _, document := range documents {
			total += int64(len(document.Text))
		}
		options.Progress = func(done int64) { report(done, total) }
	}
	for result, err := range in.AnalyzeEach(ctx, corpus.Each(documents), options) {
		if err != nil {
			return err
		}
		text := []rune(result.Text)
		for _, s := range result.Sentences {
			sentence := string(text[s.Start:s.End])
			for _, v := range s.Verbs {
				id := corpus.NewID(fmt.Sprintf("%s:%d", result.ID, v.Start))
				in.targets = append(in.targets, Target{ID: id, Text: sentence, Start: v.Start - s.Start, End: v.End - s.Start})
				in.evidence.Verbs, in.evidence.Frame = append(in.evidence.Verbs, corpus.FoldLemma(v.Lemma)), append(in.evidence.Frame, v.Vector)
			}
		}
	}
	return nil
}

func (in *inducer) addWordAndMask(ctx context.Context) (err error) {
	if in.method.Needs != frames.WordAndMask {
		return nil
	}
	if _, verbs := cluster.Label(in.evidence.Verbs); verbs > frames.MaxUnits { // known now, so refused before the long wait
		return frames.ErrTooManyUnits
	}
	in.evidence.Word, in.evidence.Mask, err = in.wordAndMask(ctx, in.targets, Mix, in.info.DefaultLayer, in.step("embedding"))
	return err
}
