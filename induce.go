package evoke

import (
	"cmp"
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
	Method      string  // one of Info.Methods
	Granularity float64 // above 1 for more and finer frames, below for fewer; 0 is 1
	Seed        uint64
	// Progress, if set, follows each step that runs a model. Its calls never overlap.
	Progress func(step string, done, total int64)
}

// Induction is the frames of a corpus.
type Induction struct {
	Model       string         `json:"model"       doc:"That which made the vectors."`
	Method      string         `json:"method"`
	Frames      []frames.Frame `json:"frames"`
	Assignments []Assignment   `json:"assignments" doc:"One for each target, in order."`
}

// Assignment gives a target its frame.
type Assignment struct {
	ID    corpus.ID `json:"id"`
	Frame string    `json:"frame" doc:"The frame's name."`
}

// FrameNames returns each target's frame.
func (in *Induction) FrameNames() []string {
	names := make([]string, len(in.Assignments))
	for i, a := range in.Assignments {
		names[i] = a.Frame
	}
	return names
}

// Induce groups targets into frames. It runs as bulk work, in batches of its own, so the same targets
// and seed give the same frames whatever else the engine is doing.
func (e *Engine) Induce(ctx context.Context, targets []Target, options InduceOptions) (*Induction, error) {
	in, err := e.newInducer(options)
	if err != nil {
		return nil, err
	}
	if err := in.takeTargets(ctx, targets); err != nil {
		return nil, err
	}
	return in.finish(ctx)
}

// InduceFromTexts is Induce for every verb of some texts. A verb's id is its text's index, a colon and its offset.
func (e *Engine) InduceFromTexts(ctx context.Context, texts []string, options InduceOptions) (*Induction, error) {
	documents, _, err := asDocuments(texts)
	if err != nil {
		return nil, err
	}
	return e.InduceFromDocuments(ctx, documents, options)
}

// InduceFromDocuments is InduceFromTexts for checked documents, whose ids stand in place of the indices.
func (e *Engine) InduceFromDocuments(ctx context.Context, documents []Document, options InduceOptions) (*Induction, error) {
	in, err := e.newInducer(options)
	if err != nil {
		return nil, err
	}
	if err := in.takeDocuments(ctx, documents); err != nil {
		return nil, err
	}
	return in.finish(ctx)
}

// inducer is one induction under way.
type inducer struct {
	*Engine
	options  InduceOptions
	method   frames.Method
	targets  []Target
	evidence frames.Evidence
	admitted bool // an earlier step has run, so no later one may be refused
}

func (e *Engine) newInducer(options InduceOptions) (*inducer, error) {
	method, ok := frames.FindMethod(cmp.Or(options.Method, e.info.Methods[0]))
	if !ok {
		return nil, fault.Invalid("method", "must be one of %s", strings.Join(e.info.Methods, ", "))
	}
	options.Granularity = cmp.Or(options.Granularity, 1)
	return &inducer{Engine: e, options: options, method: method}, CheckGranularity(options.Granularity)
}

// CheckGranularity refuses a granularity that is out of range. That includes 0, which only InduceOptions reads as unset.
func CheckGranularity(granularity float64) error {
	if granularity >= frames.MinGranularity && granularity <= frames.MaxGranularity {
		return nil
	}
	return fault.Invalid("granularity", "must be from %v to %v", frames.MinGranularity, frames.MaxGranularity)
}

func (in *inducer) finish(ctx context.Context) (*Induction, error) {
	labels, err := in.cluster(ctx)
	if errors.Is(err, frames.ErrTooManyUnits) {
		return nil, fault.TooLarge("", "%v", err)
	} else if err != nil {
		return nil, err
	}
	found, frameOf := frames.Describe(in.evidence.Verbs, labels)
	induction := &Induction{Model: in.info.Model, Method: in.method.Name, Frames: found, Assignments: make([]Assignment, len(in.targets))}
	if in.method.Needs == frames.FrameVectors {
		induction.Model = in.info.Analyser
	}
	for i, target := range in.targets {
		induction.Assignments[i] = Assignment{ID: target.ID.Or(i), Frame: found[frameOf[i]].Name}
	}
	return induction, nil
}

func (in *inducer) cluster(ctx context.Context) ([]int, error) {
	if len(in.targets) == 0 {
		return nil, nil
	}
	if err := in.addWordAndMask(ctx); err != nil {
		return nil, err
	}
	in.evidence.Hidden = func(indices []int) ([][]float32, error) {
		return in.hiddenVectors(ctx, cluster.Select(in.targets, indices), in.step("reading contexts"))
	}
	return in.method.Cluster(in.evidence, frames.Settings{Granularity: in.options.Granularity, Seed: in.options.Seed})
}
