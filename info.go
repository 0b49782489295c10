package evoke

import (
	"cmp"
	"path/filepath"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/models/bert"
)

// Info describes a running Engine.
type Info struct {
	Version string `json:"version"`
	Runtime string `json:"onnxruntime"`

	Analyser   string `json:"analyser"`
	SenseModel string `json:"sense_model,omitzero" doc:"Absent where the analyser chooses senses."`

	Model        string `json:"model"             doc:"The encoder, which the fields below describe."`
	Revision     string `json:"revision,omitzero" doc:"Absent for a folder."`
	Architecture string `json:"architecture"`
	Layers       int    `json:"layers"`
	DefaultLayer int    `json:"default_layer"`
	Dimensions   int    `json:"dimensions"        doc:"Of a target's vector."`
	MaxTokens    int    `json:"max_tokens"        doc:"The window around a target."`

	EmbeddingDimensions int `json:"embedding_dimensions"`
	MaxEmbeddingTokens  int `json:"max_embedding_tokens"`

	Device      gpu.Device     `json:"device"`
	Precision   bert.Precision `json:"precision"`
	Workers     int            `json:"workers"`
	BatchTokens int            `json:"batch_tokens"`
	QueueTokens int            `json:"queue_tokens"`

	Methods []string `json:"methods" doc:"Of induction, the default first."`
}

// fillInfo leaves out the sizes of the queue, which Info takes from its limits.
func (e *Engine) fillInfo(options Options, device gpu.Device, precision bert.Precision) {
	m := e.model
	e.info = Info{
		Version: Version(), Runtime: gpu.Version(),
		Analyser: analyser.Name(), Model: m.Name, Revision: m.Revision, Architecture: m.Architecture,
		Layers: m.Layers, DefaultLayer: e.encoderFacts().DefaultLayer(), Dimensions: m.Width, MaxTokens: m.MaxTokens,
		EmbeddingDimensions: m.Pooling.Width, MaxEmbeddingTokens: m.Pooling.MaxTokens,
		Device: device, Precision: precision,
		Methods: frames.MethodNames(m.IsDefault()),
	}
	if e.senseModel != nil {
		e.info.SenseModel = filepath.Base(options.SenseModel)
	}
}

// Info describes the engine.
func (e *Engine) Info() Info {
	info := e.info
	info.Workers, info.BatchTokens, info.QueueTokens = e.limits.Workers, e.limits.Batch, e.limits.Capacity
	return info
}

// version is set by the Makefile.
var version string

// Version names this build.
func Version() string { return cmp.Or(version, "devel") }
