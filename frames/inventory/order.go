package inventory

import (
	"cmp"
	"math"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// frameOrder returns the comparison that a filter asks for.
func (v *view) frameOrder(f Filter) (func(a, b Frame) int, error) {
	if f.Near != (Ref{}) {
		if f.Sort != "" {
			return nil, fault.Invalid("sort", "cannot be given with near")
		}
		return v.byNearness(f.Near)
	}
	switch f.Sort {
	case "", "largest":
		return descending(func(f Frame) int { return f.Size }), nil
	case "smallest":
		return descending(func(f Frame) int { return -f.Size }), nil
	case "name":
		return func(a, b Frame) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) }, nil
	case "verbs":
		return descending(func(f Frame) int { return len(f.LexicalUnits) }), nil
	case "newest":
		return descending(func(f Frame) int { return f.ID }), nil
	case "match":
		return descending(f.match), nil
	}
	return nil, fault.Invalid("sort", "must be largest, smallest, name, verbs, newest or match")
}

// match is highest for the frame that has the search as its name, and then for those that have it most often as a verb.
func (f Filter) match(frame Frame) int {
	if strings.ToLower(frame.Name) == f.Search {
		return math.MaxInt
	}
	return frame.count(f.Search)
}

func (v *view) byNearness(ref Ref) (func(a, b Frame) int, error) {
	from, err := v.findFrame("near", ref)
	if err != nil {
		return nil, err
	}
	means, err := v.frameDirections()
	nearness := map[int]float32{} // above 0, so that a frame without verbs comes last
	if own := means[from.ID]; own != nil {
		for id, mean := range means {
			nearness[id] = 2 + cluster.Dot(own, mean)
		}
	}
	return descending(func(f Frame) float32 { return nearness[f.ID] }), err
}

func descending[T any, Key cmp.Ordered](key func(T) Key) func(a, b T) int {
	return func(a, b T) int { return cmp.Compare(key(b), key(a)) }
}
