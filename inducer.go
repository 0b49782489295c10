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

// recipe returns the vectors that the method needs, and those of an inventory if one is to be made.
// An inventory has the analyser's, unless the user has chosen another encoder, perhaps for another language.
func (in *inducer) recipe(forInventory bool) shard.Recipe {
	r, needs := shard.Recipe{Method: in.plan.Method}, in.plan.Needs
	if needs == frames.FrameVectors || forInventory && in.model.IsDefault() {
		r.Analyser = in.info.Analyser
	}
	if needs == frames.WordAndMask || needs == frames.AnyVectors && in.TargetVectors == nil {
		r.Encoder, r.WordLayer, r.MaskLayer = in.model.Identity, in.plan.WordLayer, in.plan.MaskLayer
	}
	if forInventory && r.Analyser == "" {
		r.Encoder, r.WordLayer, r.MaskLayer = in.model.Identity, cmp.Or(r.WordLayer, in.info.DefaultLayer), cmp.Or(r.MaskLayer, in.info.DefaultLayer)
	}
	return r
}
