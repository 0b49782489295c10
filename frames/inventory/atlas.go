package inventory

import (
	"context"
	"math"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Mapped is a frame on the map of frames.
type Mapped struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	Size int    `json:"size"`
	New  bool   `json:"new,omitzero"`
	Point
}

// Atlas is where t-SNE has put the frames of an inventory. It outlasts corrections, since another run would
// take seconds and put everything elsewhere.
type Atlas struct {
	space  Space
	index  map[int]int // by a frame's id
	means  [][]float32
	places []Point
}

// Map returns the frames that have a verb, the largest first, and the atlas that placed them.
// That is the earlier one, which may be nil, for as long as it knows four frames in five.
func (inv *Inventory) Map(ctx context.Context, earlier *Atlas) ([]Mapped, *Atlas, error) {
	var all []Frame
	var means directions
	var space Space
	err := inv.read(func(v *view) (err error) {
		space = v.space
		if all, err = v.allFrames(); err == nil {
			means, err = v.frameDirections()
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	all = slices.DeleteFunc(all, func(f Frame) bool { return f.Size == 0 })

	atlas, largest := earlier, Window(all, 0, maxLaidOut)
	if atlas == nil || atlas.space != space || 5*atlas.known(largest, means) < 4*len(largest) {
		atlas = newAtlas(ctx, space, largest, means)
	}
	if ctx.Err() != nil {
		return nil, nil, context.Cause(ctx)
	}
	mapped := make([]Mapped, len(all))
	parallel.For(len(all), func(i int) {
		f := all[i]
		mapped[i] = Mapped{f.ID, f.Name, f.Size, f.New, atlas.place(f.ID, means[f.ID])}
	})
	return mapped, atlas, nil
}

func newAtlas(ctx context.Context, space Space, frames []Frame, means directions) *Atlas {
	a := &Atlas{space: space, index: map[int]int{}}
	for i, f := range frames {
		a.index[f.ID], a.means = i, append(a.means, means[f.ID])
	}
	a.places = project(ctx, a.means)
	return a
}

// find knows a frame whose mean has hardly moved.
func (a *Atlas) find(id int, mean []float32) (index int, known bool) {
	const same = 0.9
	index, known = a.index[id]
	return index, known && cluster.Dot(a.means[index], mean) > same
}

func (a *Atlas) known(frames []Frame, means directions) (count int) {
	for _, f := range frames {
		if _, known := a.find(f.ID, means[f.ID]); known {
			count++
		}
	}
	return count
}

// place puts a frame that it does not know beside the nearest that it does, on a side that follows from the id.
func (a *Atlas) place(id int, mean []float32) Point {
	if index, known := a.find(id, mean); known {
		return a.places[index]
	}
	const step = 0.5 // about the gap that t-SNE leaves between neighbours
	nearest, _ := cluster.Nearest(mean, a.means)
	sin, cos := math.Sincos(float64(id))
	return Point{round(float32(a.places[nearest].X + step*cos)), round(float32(a.places[nearest].Y + step*sin))}
}
