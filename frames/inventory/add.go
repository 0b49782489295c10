package inventory

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"strings"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Inducer finds frames for some of the examples, given by their indices in order, under names that are not taken.
type Inducer func(indices []int, taken frames.Names) (units []frames.Unit, unitOf []int, err error)

var errChanged = errors.New("the inventory changed meanwhile")

// Add stores more examples, which must be in the given space, as one correction. One with a label goes to the frame of
// that name. Any other goes to the frame that it fits, and induce makes new frames of those that fit none.
// An example that is there already, from the same source, is passed over.
func (inv *Inventory) Add(ctx context.Context, examples *shard.Set, space Space, induce Inducer) (Change, error) {
	for { // the file is not locked while the plan is made, which can take minutes
		plan, err := inv.planAddition(ctx, examples, space, induce)
		if err != nil {
			return Change{}, err
		}
		change, err := inv.correct(func(e *edit) (string, error) {
			if e.stamp != plan.assigner.stamp {
				return "", errChanged
			}
			err := e.addExamples(ctx, examples, plan.placements, plan.placementOf)
			return plan.describe(len(e.made)), err
		})
		if !errors.Is(err, errChanged) {
			return change, err
		}
	}
}

type addition struct {
	assigner    *Assigner
	placements  []placement
	placementOf []int // by example
	numbers     map[placement]int
	repeats     int
}

func (inv *Inventory) planAddition(ctx context.Context, examples *shard.Set, space Space, induce Inducer) (*addition, error) {
	assigner, err := inv.Assigner(nil)
	if err != nil {
		return nil, err
	}
	if assigner.Space != space {
		return nil, inv.fault(fault.Conflicting, "was reembedded meanwhile")
	}
	var taken frames.Names
	var present map[uint64]bool
	err = inv.read(func(v *view) (err error) {
		if taken, err = v.names(); err == nil {
			present, err = v.fingerprints()
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	a := &addition{assigner: assigner, numbers: map[placement]int{}}
	var unfit []int
	err = examples.EachBlock(ctx, func(first int, block []shard.Example) error {
		places, fits := make([]placement, len(block)), make([]bool, len(block))
		parallel.For(len(block), func(i int) { places[i], fits[i] = assigner.place(block[i]) })
		for i, example := range block {
			switch a.placementOf = append(a.placementOf, leftOut); {
			case present[fingerprint(example.Passage, example.Start)]:
				a.repeats++
			case fits[i]:
				a.put(first+i, places[i])
				taken[places[i].Frame] = true
			default:
				unfit = append(unfit, first+i)
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case a.repeats == len(a.placementOf):
		return nil, NothingNewError{inv.fault(fault.Conflicting, "gains nothing: the input has %d verbs, and none is new", a.repeats)}
	case len(unfit) == 0:
		return a, nil
	}

	units, unitOf, err := induce(unfit, taken)
	for j, u := range unitOf {
		a.placementOf[unfit[j]] = len(a.placements) + u
	}
	for _, unit := range units {
		a.placements = append(a.placements, placement{Unit: unit})
	}
	return a, err
}

// place returns where an example goes, with no count.
func (a *Assigner) place(e shard.Example) (p placement, fits bool) {
	if p.Lemma, p.Frame = e.Lemma, strings.TrimSpace(e.Label); p.Frame != "" {
		return p, true
	}
	match, fits := a.matcher.Match(e.Lemma, a.Space.Vector(e).Floats(), frames.TargetFit)
	if !fits {
		return p, false
	}
	// A pinned prototype stays the one example that the user chose.
	nearest := a.prototypes[match.Index]
	if p.Frame = nearest.frameName; nearest.Lemma == e.Lemma && (!nearest.Pinned || nearest.frame == 0) {
		p.prototype = nearest.id
	}
	return p, p.prototype != 0 || nearest.frame != 0
}

func (a *addition) put(example int, p placement) {
	number, known := a.numbers[p]
	if !known {
		number, a.numbers[p] = len(a.placements), len(a.placements)
		a.placements = append(a.placements, p)
	}
	a.placements[number].Count++
	a.placementOf[example] = number
}

func (a *addition) describe(newFrames int) string {
	description := fmt.Sprintf("added examples: %d; new frames: %d", len(a.placementOf)-a.repeats, newFrames)
	if a.repeats > 0 {
		description += fmt.Sprintf("; there already: %d", a.repeats)
	}
	return description
}

var fingerprintSeed = maphash.MakeSeed()

func fingerprint(p shard.Passage, start int) uint64 {
	type place struct {
		shard.Passage
		start int
	}
	return maphash.Comparable(fingerprintSeed, place{p, start})
}

func (v *view) fingerprints() (map[uint64]bool, error) {
	var p shard.Passage
	var start int
	present := map[uint64]bool{}
	return present, database.Each(v, `SELECT source, offset, text, start FROM examples JOIN passages p ON p.id = passage`,
		nil, []any{&p.Source, &p.Offset, &p.Text, &start}, func() error {
			present[fingerprint(p, start)] = true
			return nil
		})
}

// NothingNewError says that an inventory has every example of an addition, so trying again cannot help.
type NothingNewError struct{ error }

func (e NothingNewError) Unwrap() error { return e.error }
