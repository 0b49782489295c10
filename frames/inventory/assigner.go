package inventory

import (
	_ "embed"
	"math"
	"sync"

	"github.com/evoke-nlp/evoke/frames"
)

// BuiltIn is the name of the inventory that the program carries: FrameNet's names, with the analyser's vectors.
const BuiltIn = "framenet"

//go:embed framenet.evoke
var frameNetFile []byte

// FrameNet returns the assigner of the built-in inventory.
var FrameNet = sync.OnceValues(func() (*Assigner, error) { return LoadAssigner(BuiltIn) })

// frameNetSpace returns that of the built-in inventory, without loading its prototypes.
var frameNetSpace = sync.OnceValues(func() (space Space, err error) {
	err = Use(BuiltIn, func(inv *Inventory) error {
		summary, err := inv.Summary()
		space = summary.Space
		return err
	})
	return space, err
})

// Assigner gives targets the frames that an inventory had when it was loaded. It is safe for concurrent use.
type Assigner struct {
	Name  string
	Space Space

	stamp      string
	matcher    *frames.Matcher
	prototypes []loadedPrototype
}

// LoadAssigner is Open and Assigner.
func LoadAssigner(path string) (a *Assigner, err error) {
	err = Use(path, func(inv *Inventory) (err error) {
		a, err = inv.Assigner(nil)
		return err
	})
	return a, err
}

// Assigner loads the prototypes, unless the inventory is just as it was for an earlier assigner, which may be nil.
func (inv *Inventory) Assigner(earlier *Assigner) (a *Assigner, err error) {
	err = inv.read(func(v *view) error {
		if a = earlier; a != nil && a.stamp == v.stamp {
			return nil
		}
		a = &Assigner{Name: inv.Name, Space: v.space, stamp: v.stamp}
		a.prototypes, err = v.prototypes(`true`)
		prototypes := make([]frames.Prototype, len(a.prototypes))
		for i, p := range a.prototypes {
			prototypes[i] = p.Prototype
		}
		a.matcher = frames.NewMatcher(prototypes, v.space.IsMix())
		return err
	})
	return a, err
}

// Evoked is the frame of a target. Its fields are null if the target fits none.
type Evoked struct {
	Frame   *string  `json:"frame"    doc:"Null if the verb fits no frame of the inventory."`
	FrameID *int     `json:"frame_id" doc:"It stays the same when the frame is renamed."`
	Score   *float64 `json:"score"    doc:"How like the frame's examples this use is, from 0 to 1. It is not a probability."`
}

// Assign takes a vector of length 1 in the assigner's space. What is most like a deleted frame fits none.
func (a *Assigner) Assign(lemma string, vector []float32) Evoked {
	match, fits := a.matcher.Match(lemma, vector, frames.TargetFit)
	if !fits || a.prototypes[match.Index].frame == 0 {
		return Evoked{}
	}
	p := a.prototypes[match.Index]
	return Evoked{&p.frameName, &p.frame, new(round(match.Similarity))}
}

// round leaves the digits that mean something.
func round(x float32) float64 { return math.Round(1000*float64(x)) / 1000 }
