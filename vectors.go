package evoke

import (
	"context"
	"slices"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models/analyser"
)

// Kind is a kind of vector for a target.
type Kind string

// The kinds.
const (
	Word  Kind = "word"  // the hidden state of the verb's first piece
	Mask  Kind = "mask"  // that of one mask token in place of the verb
	Mix   Kind = "mix"   // (1 − Alpha)·Word + Alpha·Mask
	Frame Kind = "frame" // the analyser's, of length 1, in which verbs of one frame lie close
)

// VectorOptions say which vectors are wanted.
type VectorOptions struct {
	Kind  Kind
	Layer int     // counted from 1, for all but Frame; see Info.DefaultLayer
	Alpha float64 // for Mix; see frames.DefaultAlpha
}

// Vectors returns a vector for each target. Equal targets may share one.
// In a text that is too long for the model, each target gets a window centred on it.
func (e *Engine) Vectors(ctx context.Context, targets []Target, options VectorOptions) ([][]float32, error) {
	if err := e.checkVectorOptions(options); err != nil {
		return nil, err
	}
	if options.Kind == Frame {
		return e.frameVectors(ctx, targets, job{})
	}
	word, mask, err := e.wordAndMask(ctx, targets, options.Kind, encoding{layer: options.Layer}, job{})
	if err != nil || options.Kind == Word {
		return word, err
	}
	if options.Kind == Mix {
		for i := range mask {
			mask[i] = frames.Mix(word[i], mask[i], float32(options.Alpha))
		}
	}
	return mask, nil
}

// EachVector is Vectors for the targets of a corpus, as bulk work and rounded to float16. It first tells start how many there are, and of what length.
func (e *Engine) EachVector(ctx context.Context, input Corpus, options VectorOptions, progress Progress, start func(count, width int) error, use func(Target, []float32) error) error {
	if err := e.checkVectorOptions(options); err != nil {
		return err
	}
	recipe, width := shard.Recipe{Encoder: e.model.Identity, WordLayer: options.Layer, MaskLayer: options.Layer}, e.model.Width
	switch options.Kind {
	case Frame:
		recipe, width = shard.Recipe{Analyser: e.info.Analyser}, analyser.FrameWidth
	case Word:
		recipe.MaskLayer = 0
	}
	return e.withExamples(ctx, input, recipe, "", progress, func(examples *shard.Set) error {
		verbs, err := selection{Set: examples}.verbs(ctx)
		if err == nil {
			err = start(len(verbs), width)
		}
		if err != nil {
			return err
		}
		return examples.Each(ctx, func(_ int, example shard.Example) error {
			return use(example.Target(), options.pick(example))
		})
	})
}

func (o VectorOptions) pick(example shard.Example) []float32 {
	switch o.Kind {
	case Frame:
		return example.Frame.Floats()
	case Word:
		return example.Word.Floats()
	case Mask:
		return example.Mask.Floats()
	default:
		return frames.Mix(example.Word.Floats(), example.Mask.Floats(), float32(o.Alpha))
	}
}

func (e *Engine) checkVectorOptions(options VectorOptions) error {
	switch {
	case options.Kind == Frame:
		return nil
	case !slices.Contains([]Kind{Word, Mask, Mix}, options.Kind):
		return fault.Invalid("kind", "must be word, mask, mix or frame")
	case options.Layer < 1 || options.Layer > e.model.Layers:
		return fault.Invalid("layer", "must be from 1 to %d", e.model.Layers)
	case !(options.Alpha >= 0 && options.Alpha <= 1):
		return fault.Invalid("alpha", "must be from 0 to 1")
	}
	return nil
}
