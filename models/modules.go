package models

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/models/tokenizer"
)

// readPooling follows the modules.json of sentence-transformers. Without one, an embedding is the
// mean of the tokens, as it is in that library.
func readPooling(source Source, width, maxTokens int) (*Pooling, error) {
	p := &Pooling{Width: width, MaxTokens: maxTokens, modes: []string{"mean"}}
	var modules []struct {
		Type string `json:"type"`
		Path string `json:"path"`
	}
	if err := source.readOptionalJSON("modules.json", &modules); err != nil {
		return nil, err
	}
	for i, module := range modules {
		var err error
		switch class := className(module.Type); {
		case i == 0 && class == "Transformer":
			err = p.readInputSettings(source)
		case i == 1 && class == "Pooling":
			err = p.readModes(source, module.Path)
		case i > 1 && class == "Dense":
			err = p.readDense(source, module.Path)
		case i > 1 && class == "Normalize":
			p.steps = append(p.steps, cluster.Unit)
		default:
			err = errors.New("evoke runs Transformer, then Pooling, then any of Dense and Normalize")
		}
		if err != nil {
			return nil, fmt.Errorf("module %s: %w", module.Type, err)
		}
	}
	return p, nil
}

func className(qualified string) string { return qualified[strings.LastIndexByte(qualified, '.')+1:] }

func (p *Pooling) readInputSettings(source Source) error {
	// The library has kept the limit in one file or the other, and the first prevails.
	var settings struct {
		MaxTokens      *int              `json:"max_seq_length"`
		TokenizerLimit *float64          `json:"model_max_length"` // 1e30 where there is none
		Prompts        map[string]string `json:"prompts"`
		DefaultPrompt  string            `json:"default_prompt_name"`
	}
	var folding struct {
		Lowercase bool `json:"do_lower_case"`
	}
	for _, name := range []string{"tokenizer_config.json", "sentence_bert_config.json", "config_sentence_transformers.json"} {
		if err := source.readOptionalJSON(name, &settings); err != nil {
			return err
		}
	}
	if err := source.readOptionalJSON("sentence_bert_config.json", &folding); err != nil {
		return err
	}

	if settings.MaxTokens != nil {
		p.MaxTokens = min(p.MaxTokens, *settings.MaxTokens)
	} else if settings.TokenizerLimit != nil {
		p.MaxTokens = int(min(float64(p.MaxTokens), *settings.TokenizerLimit))
	}
	if p.MaxTokens <= tokenizer.SpecialTokens {
		return fmt.Errorf("a limit of %d tokens leaves no room for text", p.MaxTokens)
	}
	p.prompt, p.lowercase = settings.Prompts[settings.DefaultPrompt], folding.Lowercase
	return nil
}

// modeFlags are the older spelling of the modes, in the order in which their results are joined.
var modeFlags = []struct{ flag, mode string }{
	{"cls_token", "cls"},
	{"max_tokens", "max"},
	{"mean_tokens", "mean"},
	{"mean_sqrt_len_tokens", "mean_sqrt_len_tokens"},
	{"weightedmean_tokens", "weightedmean"},
	{"lasttoken", "lasttoken"},
}

func (p *Pooling) readModes(source Source, dir string) error {
	var settings map[string]any
	if err := source.readJSON(path.Join(dir, "config.json"), &settings); err != nil {
		return err
	}
	if include, ok := settings["include_prompt"].(bool); ok && !include && p.prompt != "" {
		return errors.New("evoke cannot leave a prompt out of the pooling")
	}

	var modes []string
	switch named := settings["pooling_mode"].(type) {
	case string:
		modes = []string{named}
	case []any:
		for _, mode := range named {
			modes = append(modes, fmt.Sprint(mode))
		}
	default:
		for _, old := range modeFlags {
			if on, _ := settings["pooling_mode_"+old.flag].(bool); on {
				modes = append(modes, old.mode)
			}
		}
	}
	for _, mode := range modes {
		if shares[mode] == nil && mode != "max" {
			return fmt.Errorf("evoke does not know the pooling mode %q", mode)
		}
	}
	if len(modes) > 0 {
		p.modes, p.Width = modes, p.Width*len(modes)
	}
	return nil
}

func (p *Pooling) readDense(source Source, dir string) error {
	settings := struct {
		Outputs    int    `json:"out_features"`
		Bias       bool   `json:"bias"`
		Activation string `json:"activation_function"`
		Residual   bool   `json:"use_residual"`
	}{Bias: true, Activation: "Tanh"}
	if err := source.readJSON(path.Join(dir, "config.json"), &settings); err != nil {
		return err
	}
	activation := className(settings.Activation)
	if activation != "Tanh" && activation != "Identity" || settings.Residual {
		return errors.New("evoke runs Dense with Tanh or Identity, and no residual")
	}

	t, err := openTensors(source, dir)
	if err != nil {
		return err
	}
	layer := bert.Linear{Weight: t.Matrix("linear", settings.Outputs, p.Width)}
	if settings.Bias {
		layer.Bias = t.Floats("linear.bias", settings.Outputs)
	}
	p.Width, p.steps = settings.Outputs, append(p.steps, layer.Clone().Apply)
	if activation == "Tanh" {
		p.steps = append(p.steps, tanh)
	}
	return errors.Join(t.Err(), t.close())
}
