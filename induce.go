package evoke

import (
	"context"
	"errors"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// InduceOptions say how to induce frames. The zero value is the default method.
type InduceOptions struct {
	Method   string // one of Info.Methods
	Seed     uint64
	Progress func(doneTokens, totalTokens int64)
}

// Induction is the frames of a corpus.
type Induction struct {
	Method      string         `json:"method"`
	Frames      []frames.Frame `json:"frames"`
	Assignments []Assignment   `json:"assignments" doc:"One for each target, in order."`
}

// Assignment gives a target its frame.
type Assignment struct {
	ID    corpus.ID `json:"id"`
	Frame string    `json:"frame" doc:"The frame's name."`
}

// Induce groups targets into frames. It runs as bulk work, in batches of its own, so the same targets
// and seed give the same frames whatever else the engine is doing.
func (e *Engine) Induce(ctx context.Context, targets []Target, options InduceOptions) (*Induction, error) {
	method, ok := frames.FindMethod(options.Method)
	if !ok {
		return nil, fault.Invalid("method", "must be one of %s", strings.Join(frames.MethodNames(), ", "))
	}
	evidence, err := e.gather(ctx, targets, method, options)
	var labels []int
	if err == nil {
		labels, err = method.Cluster(evidence, options.Seed)
	}
	if errors.Is(err, frames.ErrTooManyUnits) {
		return nil, fault.TooLarge("targets", "%v", err)
	} else if err != nil {
		return nil, err
	}

	found, frameOf := frames.Describe(evidence.Verbs, labels)
	induction := &Induction{Method: method.Name, Frames: found, Assignments: make([]Assignment, len(targets))}
	for i, target := range targets {
		induction.Assignments[i] = Assignment{ID: target.ID.Or(i), Frame: found[frameOf[i]].Name}
	}
	return induction, nil
}

func (e *Engine) gather(ctx context.Context, targets []Target, method frames.Method, options InduceOptions) (evidence frames.Evidence, err error) {
	evidence.Verbs = make([]string, len(targets))
	for i, target := range targets {
		if evidence.Verbs[i], err = target.Verb(); err != nil {
			return evidence, fault.In("targets", i, err)
		}
	}
	if !method.NeedsVectors {
		return evidence, nil
	}
	if _, verbs := cluster.Label(evidence.Verbs); verbs > frames.MaxUnits { // known now, so refused before the long wait
		return evidence, frames.ErrTooManyUnits
	}
	work := job{Key: task{layer: e.info.DefaultLayer}, Bulk: true, Progress: options.Progress}
	evidence.Word, evidence.Mask, err = e.wordAndMask(ctx, targets, Mix, work)
	return evidence, err
}
