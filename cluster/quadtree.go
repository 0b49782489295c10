package cluster

import "gonum.org/v1/gonum/spatial/r2"

// quadtree is cells of points in depth-first order, so that a walk is a loop over a slice.
type quadtree struct {
	cells  []cell
	points []leaf // in the order of the cells, so that neighbours in the plane are mostly neighbours here
}

type leaf struct {
	r2.Vec
	index int // among the points given
}

type cell struct {
	centre r2.Vec // of mass
	count  float64
	reach  float64 // the squared distance beyond which its points count as one
	after  int     // the first cell that is not within it
}

func (t *quadtree) fill(points []r2.Vec) {
	t.cells, t.points = t.cells[:0], t.points[:0]
	for i, p := range points {
		t.points = append(t.points, leaf{p, i})
	}
	t.add(t.points)
}

func (t *quadtree) add(points []leaf) {
	if len(points) == 0 {
		return
	}
	low, high, sum := points[0].Vec, points[0].Vec, r2.Vec{}
	for _, p := range points {
		low, high = r2.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, r2.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		sum = r2.Add(sum, p.Vec)
	}
	const theta = 0.5 // the widest angle under which a cell is seen as one point
	at, width := len(t.cells), max(high.X-low.X, high.Y-low.Y)
	t.cells = append(t.cells, cell{centre: r2.Scale(1/float64(len(points)), sum), count: float64(len(points))})
	if width > 1e-9 {
		t.cells[at].reach = width * width / (theta * theta)
		middle := r2.Scale(0.5, r2.Add(low, high))
		for _, side := range separate(points, func(p leaf) bool { return p.X < middle.X }) {
			for _, corner := range separate(side, func(p leaf) bool { return p.Y < middle.Y }) {
				t.add(corner)
			}
		}
	}
	t.cells[at].after = len(t.cells)
}

func separate(points []leaf, first func(leaf) bool) [2][]leaf {
	n := 0
	for i, p := range points {
		if first(p) {
			points[i], points[n], n = points[n], p, n+1
		}
	}
	return [2][]leaf{points[:n], points[n:]}
}

// repel returns Σ w²·(y − p) and Σ w over all points p, where w = 1 / (1 + |y − p|²).
func (t *quadtree) repel(y r2.Vec) (force r2.Vec, sum float64) {
	for i := 0; i < len(t.cells); {
		c := &t.cells[i]
		d := r2.Sub(y, c.centre)
		squared := r2.Norm2(d)
		if squared < c.reach {
			i++
			continue
		}
		w := 1 / (1 + squared)
		force, sum, i = r2.Add(force, r2.Scale(c.count*w*w, d)), sum+c.count*w, c.after
	}
	return force, sum
}
