package inventory

import (
	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// Space says which vectors an inventory has: the analyser's, or an encoder's Mix scaled to length 1.
type Space struct {
	Model     string  `json:"model"`
	WordLayer int     `json:"word_layer,omitzero"`
	MaskLayer int     `json:"mask_layer,omitzero"`
	Alpha     float32 `json:"alpha,omitzero"`
}

// SpaceOf returns the best space for examples of a recipe.
func SpaceOf(r shard.Recipe) Space {
	if r.Analyser != "" {
		return Space{Model: r.Analyser}
	}
	return Space{r.Encoder, r.WordLayer, r.MaskLayer, frames.DefaultAlpha}
}

// IsMix reports whether the vectors are an encoder's.
func (s Space) IsMix() bool { return s.WordLayer > 0 }

// Recipe returns what examples need to be in the space.
func (s Space) Recipe() shard.Recipe {
	if s.IsMix() {
		return shard.Recipe{Encoder: s.Model, WordLayer: s.WordLayer, MaskLayer: s.MaskLayer}
	}
	return shard.Recipe{Analyser: s.Model}
}

// Vector returns an example's, as it is stored.
func (s Space) Vector(e shard.Example) shard.Vector {
	if s.IsMix() {
		return shard.Pack(cluster.Unit(frames.Mix(e.Word.Floats(), e.Mask.Floats(), s.Alpha)))
	}
	return e.Frame
}
