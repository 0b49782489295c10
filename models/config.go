package models

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

// config is config.json.
type config struct {
	Type         string  `json:"model_type"`
	Vocabulary   int     `json:"vocab_size"`
	Width        int     `json:"hidden_size"`
	Inner        int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Positions    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	Padding      *int    `json:"pad_token_id"`
	Activation   string  `json:"hidden_act"`
	Epsilon      float32 `json:"layer_norm_eps"`
	PositionKind string  `json:"position_embedding_type"`
	Decoder      bool    `json:"is_decoder"`
}

var activations = map[string]bert.Activation{
	"gelu": bert.GELU, "gelu_new": bert.TanhGELU, "gelu_fast": bert.TanhGELU, "gelu_pytorch_tanh": bert.TanhGELU, "relu": bert.ReLU,
}

func readConfig(source Source) (config, error) {
	c := config{Type: "bert", TokenTypes: 2, Activation: "gelu", Epsilon: 1e-12} // early checkpoints leave these out
	if err := source.readJSON("config.json", &c); err != nil {
		return c, err
	}
	_, knownActivation := activations[c.Activation]
	switch {
	case c.Type != "bert" && c.Type != "roberta" && c.Type != "xlm-roberta":
		return c, fmt.Errorf("its architecture is %q, and evoke runs bert, roberta and xlm-roberta", c.Type)
	case c.Decoder:
		return c, errors.New("it is a decoder, and evoke runs encoders")
	case cmp.Or(c.PositionKind, "absolute") != "absolute":
		return c, fmt.Errorf("its position embeddings are %q, and evoke runs absolute ones", c.PositionKind)
	case !knownActivation:
		return c, fmt.Errorf("its activation is %q, and evoke runs gelu and relu", c.Activation)
	case min(c.Vocabulary, c.Width, c.Inner, c.Layers, c.Heads, c.TokenTypes) < 1 || c.Width%c.Heads != 0 ||
		c.firstPosition() < 0 || c.Positions-c.firstPosition() <= tokenizer.SpecialTokens:
		return c, errors.New("config.json lacks a size, or its sizes do not fit together")
	}
	return c, nil
}

// firstPosition is the row of the position table that a sequence starts at.
// RoBERTa counts on from its padding token's id.
func (c config) firstPosition() int {
	switch {
	case c.Type == "bert":
		return 0
	case c.Padding == nil:
		return 2
	default:
		return *c.Padding + 1
	}
}
