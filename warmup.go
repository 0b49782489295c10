package evoke

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/viterin/vek/vek32"
	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

// preload loads what a server needs, side by side, since each has steps that use only one core.
func (e *Engine) preload(ctx context.Context) error {
	var loads errgroup.Group
	loads.Go(func() error { return e.encoder.preload(ctx) })
	if e.model.IsDefault() {
		loads.Go(func() error { return e.analyser.preload(ctx) })
	}
	if e.senseModel != nil {
		loads.Go(func() error { return e.senseModel.preload(ctx) })
	}
	_, err := inventory.FrameNet()
	return errors.Join(err, loads.Wait())
}

// warmUp runs the largest batch on every worker, so that a device with too little memory fails now.
// It returns the speed on usual batches, in tokens a second.
func (e *Engine) warmUp(ctx context.Context, limits batching.Limits) (float64, error) {
	const usualLength, margin = 32, 4
	took, err := e.runBlanks(ctx, limits.Workers, largestBatch(limits, e.model.MaxTokens))
	if err != nil {
		return 0, fmt.Errorf("the largest batch failed; fewer --batch-tokens or --workers need less memory: %w", err)
	}
	if margin*took > limits.Patience {
		return 0, fmt.Errorf("--batch-timeout must be at least %d times the %s that the largest batch took", margin, took.Round(time.Microsecond))
	}
	length := min(usualLength, e.model.MaxTokens)
	count := max(limits.Batch/length, 1)
	took, err = e.runBlanks(ctx, limits.Workers, slices.Repeat([]int{length}, count))
	return float64(limits.Workers*count*length) / took.Seconds(), err
}

// largestBatch returns the lengths of one with the most tokens, the longest sequence and the most padding.
func largestBatch(limits batching.Limits, longest int) []int {
	rest := max(limits.Batch-longest, 0)
	others := min(limits.Padded/longest-1, rest)
	if others < 1 {
		return []int{longest}
	}
	return append(slices.Repeat([]int{min(rest/others, longest)}, others), longest)
}

// runBlanks times some batches of token 0, side by side and through every layer. It bypasses the queue.
func (e *Engine) runBlanks(ctx context.Context, batches int, lengths []int) (time.Duration, error) {
	encoder, err := e.encoder.get(ctx)
	if err != nil {
		return 0, err
	}
	start := time.Now()
	var runs errgroup.Group
	for range batches {
		batch := make([]*bert.Sequence, len(lengths))
		for i, length := range lengths {
			batch[i] = bert.Whole(make([]int32, length))
		}
		runs.Go(func() error { return encoder.Run(bert.Pass{Layer: e.model.Layers, Mean: true}, batch) })
	}
	err = runs.Wait()
	return time.Since(start), err
}

// checkAnswers finds a device, a library or a file of weights that runs and is wrong.
func (e *Engine) checkAnswers(ctx context.Context) error {
	var checks errgroup.Group
	checks.Go(func() error { return e.checkEncoder(ctx) })
	if e.model.IsDefault() {
		checks.Go(func() error { return e.checkAnalyser(ctx) })
	}
	if err := checks.Wait(); err != nil {
		return fmt.Errorf("%s gives wrong answers on %s in %s: %w", e.info.Model, e.info.Device, e.info.Precision, err)
	}
	return nil
}

// checkEncoder asks of any encoder that padding changes nothing, and of the default one that it knows a synonym.
func (e *Engine) checkEncoder(ctx context.Context) error {
	texts := []string{"She bought a bike.", "She purchased a bicycle.", "It rained all night, and nobody slept."}
	together, _, err := e.Embed(ctx, texts, true)
	if err != nil {
		return err
	}
	alone, _, err := e.Embed(ctx, texts[:1], true)
	switch {
	case err != nil:
		return err
	case vek32.Distance(alone[0], together[0]) > 0.05*vek32.Norm(alone[0]):
		return errors.New("a text's embedding depends on the rest of its batch")
	case e.model.IsDefault() && 1.25*vek32.Distance(together[0], together[1]) >= vek32.Distance(together[0], together[2]):
		return errors.New("a sentence is not near its paraphrase")
	}
	return nil
}

// checkAnalyser fills a batch with one sentence, so that it is the analyser's warm-up too.
func (e *Engine) checkAnalyser(ctx context.Context) error {
	const tokens, frame = 12, "Commerce_buy" // of the first sample
	frameNet, err := inventory.FrameNet()
	if err != nil {
		return err
	}
	copies := slices.Repeat([]Document{{Text: models.SampleTexts[0]}}, max(e.limits.Batch/tokens, 1))
	analyses, err := e.analyze(ctx, copies, Include{Relations: true, Frames: frameNet}, job{Bulk: true})
	for _, a := range analyses {
		if s := a.Sentences; err == nil && (len(s) != 1 || len(s[0].Verbs) != 2 || s[0].Verbs[0].Frame == nil || *s[0].Verbs[0].Frame != frame) {
			err = fmt.Errorf("the analyser does not find %s in %q", frame, copies[0].Text)
		}
	}
	return err
}
