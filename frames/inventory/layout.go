package inventory

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// maxLaidOut is how many points t-SNE places, which takes a few seconds.
const maxLaidOut = 8000

// Point is a place on a t-SNE map.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// project always gives the same points the same places, unless ctx ends meanwhile.
func project(ctx context.Context, points [][]float32) []Point {
	placed := make([]Point, len(points))
	for i, y := range cluster.TSNE(points, rand.New(rand.NewPCG(0, 0)), func() bool { return ctx.Err() != nil }) {
		placed[i] = Point{round(float32(y.X)), round(float32(y.Y))}
	}
	return placed
}

// layout is an export's map of one state of an inventory. In a small one, t-SNE places the examples, and a prototype lies
// on the nearest of its own. In a large one it places the largest prototypes, the others lie on the nearest of
// those, and an example lies on its prototype. A lexical unit or a frame lies on its largest prototype.
type layout struct {
	stamp      string
	examples   map[int]Point
	prototypes map[int]Point
	units      map[unitKey]Point
	frames     map[int]Point
}

type unitKey struct {
	frame int
	lemma string
}

func (inv *Inventory) layOut(ctx context.Context) (*layout, error) {
	l := &layout{examples: map[int]Point{}, prototypes: map[int]Point{}, units: map[unitKey]Point{}, frames: map[int]Point{}}
	var prototypes []loadedPrototype
	var examples []storedVector
	err := inv.read(func(v *view) (err error) {
		l.stamp = v.stamp
		prototypes, err = v.prototypes(`frame != 0`)
		if size := sizeOf(prototypes); err == nil && size <= maxLaidOut {
			if examples, err = v.vectors(`prototype IN (SELECT id FROM prototypes WHERE frame != 0)`); len(examples) < size {
				examples = nil // it was stripped
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	slices.SortStableFunc(prototypes, func(a, b loadedPrototype) int { return b.Count - a.Count })
	var points [][]float32
	own := map[int][]int{} // the points of each prototype
	for _, e := range examples {
		points, own[e.prototype] = append(points, e.vector.Floats()), append(own[e.prototype], len(points))
	}
	for i, p := range prototypes {
		if examples == nil && i < maxLaidOut {
			points, own[p.id] = append(points, p.Direction), []int{i}
		}
	}
	placed := project(ctx, points)
	for i, e := range examples {
		l.examples[e.example] = placed[i]
	}

	nearest := make([]int, len(prototypes))
	parallel.For(len(prototypes), func(i int) {
		if candidates := own[prototypes[i].id]; candidates != nil {
			k, _ := cluster.Nearest(prototypes[i].Direction, cluster.Select(points, candidates))
			nearest[i] = candidates[k]
		} else {
			nearest[i], _ = cluster.Nearest(prototypes[i].Direction, points)
		}
	})
	for i, p := range slices.Backward(prototypes) { // the largest comes last, and so stays
		point := placed[nearest[i]]
		l.prototypes[p.id], l.units[unitKey{p.frame, p.Lemma}], l.frames[p.frame] = point, point, point
	}
	return l, context.Cause(ctx)
}

func (l *layout) example(e Example) Point {
	if point, ok := l.examples[e.ID]; ok {
		return point
	}
	return l.prototypes[e.prototype]
}
