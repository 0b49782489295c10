package evoke

import (
	"cmp"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// inducer is one induction under way.
type inducer struct {
	*Engine
	plan frames.Plan
	Outside
	progress Progress
}

func (e *Engine) newInducer(input Corpus, options InduceOptions) (*inducer, error) {
	s := options.Settings
	if input.Shards != nil && cmp.Or(s.Method, input.Shards.Method) == input.Shards.Method {
		s.Method = input.Shards.Method
		if plan, err := s.Plan(e.encoderFacts()); err == nil && plan.Needs == frames.WordAndMask {
			s.WordLayer, s.MaskLayer = cmp.Or(s.WordLayer, input.Shards.WordLayer), cmp.Or(s.MaskLayer, input.Shards.MaskLayer)
		}
	}
	plan, err := s.Plan(e.encoderFacts())
	switch {
	case err != nil:
		return nil, err
	case options.WordVectors != nil && plan.Needs != frames.Static:
		return nil, fault.Invalid("word_vectors", "are only for the method anwar")
	case options.TargetVectors != nil && plan.Needs != frames.AnyVectors:
		return nil, fault.Invalid("vectors", "are only for the method ribeiro")
	}
	return &inducer{e, plan, options.Outside, options.Progress}, plan.CheckCount(input.marked, e.maxPoints)
}

func (e *Engine) encoderFacts() frames.Encoder {
	return frames.Encoder{IsDefault: e.model.IsDefault(), Layers: e.model.Layers}
}

// recipe returns the vectors that the method needs. For an inventory, it adds those of the default space, unless it has the analyser's.
func (in *inducer) recipe(forInventory bool) shard.Recipe {
	r, needs := shard.Recipe{Method: in.plan.Method}, in.plan.Needs
	switch {
	case needs == frames.FrameVectors:
		r.Analyser = in.info.Analyser
	case needs == frames.WordAndMask, needs == frames.AnyVectors && in.TargetVectors == nil:
		r.Encoder, r.WordLayer, r.MaskLayer = in.model.Identity, in.plan.WordLayer, in.plan.MaskLayer
	}
	if forInventory && r.Analyser == "" {
		space := in.defaultSpace().Recipe()
		r.Analyser, r.Encoder = space.Analyser, cmp.Or(r.Encoder, space.Encoder)
		r.WordLayer, r.MaskLayer = cmp.Or(r.WordLayer, space.WordLayer), cmp.Or(r.MaskLayer, space.MaskLayer)
	}
	return r
}
