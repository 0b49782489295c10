package frames

import (
	"cmp"
	"math"
	"strings"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// Settings choose a method and adjust it. Whatever is left at zero is the method's own.
type Settings struct {
	Method      string   `json:"method,omitzero"      doc:"One of the methods in /v1/info. The default is the first."`
	Granularity *float64 `json:"granularity,omitzero" nullable:"false" minimum:"0.1" maximum:"10" doc:"Above 1 for more and finer frames, below for fewer."`
	Seed        uint64   `json:"seed,omitzero"        doc:"The same input and seed give the same frames."`

	WordLayer int      `json:"word_layer,omitzero" minimum:"0" doc:"The encoder's layer for WORD."`
	MaskLayer int      `json:"mask_layer,omitzero" minimum:"0" doc:"The encoder's layer for MASK."`
	Alpha     *float64 `json:"alpha,omitzero"      nullable:"false" minimum:"0" maximum:"1" doc:"The weight of MASK in Mix."`
	DivideAt  float64  `json:"divide_at,omitzero"  minimum:"0" doc:"The first step's threshold, whose meaning is the method's."`
	JoinAt    float64  `json:"join_at,omitzero"    minimum:"0" doc:"The second step's."`
}

// The bounds of Settings.Granularity.
const (
	MinGranularity = 0.1
	MaxGranularity = 10
)

// Encoder is what the defaults depend on.
type Encoder struct {
	IsDefault bool
	Layers    int
}

// DefaultLayer is the last but one. The last is bent towards the pre-training task, and the paper found this one best.
func (e Encoder) DefaultLayer() int { return max(e.Layers-1, 1) }

// Plan is a method with all of its settings.
type Plan struct {
	Settings
	method
	given Settings // before the method's own were filled in
}

// Plan checks the settings, and fills in those that are missing. It refuses one that the method would ignore.
func (s Settings) Plan(encoder Encoder) (Plan, error) {
	given, names := s, MethodNames(encoder.IsDefault)
	s.Method = cmp.Or(s.Method, names[0])
	m, ok := findMethod(s.Method)
	if !ok {
		return Plan{}, fault.Invalid("method", "must be one of %s", strings.Join(names, ", "))
	}
	own := m.defaults(encoder)
	err := cmp.Or(
		checkSetting("granularity", s.Granularity, true, MinGranularity, MaxGranularity),
		checkSetting("alpha", s.Alpha, own.Alpha != nil, 0, 1),
		checkSetting("word_layer", unlessZero(s.WordLayer), own.WordLayer > 0, 1, encoder.Layers),
		checkSetting("mask_layer", unlessZero(s.MaskLayer), own.MaskLayer > 0, 1, encoder.Layers),
		checkSetting("divide_at", unlessZero(s.DivideAt), own.DivideAt > 0, 0, 1000),
		checkSetting("join_at", unlessZero(s.JoinAt), own.JoinAt > 0, 0, 1000),
	)
	s.Granularity, s.Alpha = cmp.Or(s.Granularity, new(1.0)), cmp.Or(s.Alpha, own.Alpha)
	s.WordLayer, s.MaskLayer = cmp.Or(s.WordLayer, own.WordLayer), cmp.Or(s.MaskLayer, own.MaskLayer)
	s.DivideAt, s.JoinAt = cmp.Or(s.DivideAt, own.DivideAt), cmp.Or(s.JoinAt, own.JoinAt)
	return Plan{s, m, given}, err
}

func checkSetting[T int | float64](name string, given *T, used bool, least, most T) error {
	switch {
	case given == nil:
		return nil
	case !used:
		return fault.Invalid(name, "is no setting of this method")
	case *given >= least && *given <= most:
		return nil
	}
	return fault.Invalid(name, "must be from %v to %v", least, most)
}

func unlessZero[T int | float64](value T) *T {
	if value == 0 {
		return nil
	}
	return &value
}

// distanceScale is what granularity multiplies a distance by: 1.4 at 0.1, and 0.7 at 10.
func (s Settings) distanceScale() float64 { return math.Pow(*s.Granularity, -0.15) }
