package evoke

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

// secondStage is the folder, within a cascade's, of the classifier that tells apart the senses of a label such as COND|CONC.
const secondStage = "second"

// senseModel is the paper's classifier of sentence pairs: one stage, or the two of a cascade.
type senseModel []*models.Classifier

func (o Options) loadSenseModel(ctx context.Context, device gpu.Device, precision bert.Precision) (stages senseModel, err error) {
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("the sense model: %w", err), stages.Close())
		}
	}()
	for _, dir := range []string{o.SenseModel, filepath.Join(o.SenseModel, secondStage)} {
		if _, err := os.ReadDir(dir); err != nil { // or it would be taken for a hub id
			return stages, err
		}
		checkpoint, err := o.open(ctx, dir, false)
		if err != nil {
			return stages, err
		}
		stage, err := checkpoint.LoadClassifier(device, precision)
		if err != nil {
			return stages, err
		}
		stages = append(stages, stage)
		senses := strings.Split(strings.Join(stage.Labels, "|"), "|")
		if slices.ContainsFunc(senses, func(s string) bool { return !slices.Contains(clauses.Senses, clauses.Sense(s)) }) {
			return stages, fmt.Errorf("its labels are %v, and must be among %v", stage.Labels, clauses.Senses)
		}
		if len(senses) == len(stage.Labels) {
			break
		}
	}
	return stages, nil
}

func (m senseModel) Close() (err error) {
	for _, stage := range m {
		err = errors.Join(err, stage.Close())
	}
	return err
}

// question asks for the sense of a pair.
type question struct {
	clauses.Pair
	candidates []clauses.Sense
}

// chooseByModel gives each sense the product of its probabilities at each stage.
func (e *Engine) chooseByModel(ctx context.Context, questions []question, work job) ([]clauses.Choice, error) {
	stages, err := e.senseModel.get(ctx)
	if err != nil {
		return nil, err
	}
	logits := make([]map[clauses.Sense]float64, len(questions))
	for _, stage := range stages {
		var asked []int
		var sequences []*bert.Sequence
		for i, q := range questions {
			if len(q.candidates) > 1 {
				s, err := stage.Tokenizer.Pair(q.First(stage.KeepsConnective), q.Main, stage.MaxTokens)
				if err != nil {
					return nil, err
				}
				asked, sequences = append(asked, i), append(sequences, &bert.Sequence{IDs: s.IDs, Types: s.Types, Rows: []int32{0}})
			}
		}
		if err := submit(ctx, e, work, encoding{encoder: stage.Encoder, layer: stage.Layers}, sequences); err != nil {
			return nil, err
		}
		work.Sequel = true
		for j, i := range asked {
			scores, err := stage.LogProbabilities(sequences[j].Vectors[0])
			if err != nil {
				return nil, err
			}
			if logits[i] == nil {
				logits[i] = map[clauses.Sense]float64{}
			}
			for l, label := range stage.Labels {
				for sense := range strings.SplitSeq(label, "|") {
					logits[i][clauses.Sense(sense)] += scores[l]
				}
			}
		}
	}
	choices := make([]clauses.Choice, len(questions))
	for i, q := range questions {
		choices[i] = clauses.Choose(q.candidates, logits[i])
	}
	return choices, nil
}
