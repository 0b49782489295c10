package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func never() bool { return false }

func TestTSNEKeepsGroupsApart(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	points := slices.Concat(blob(rng, 60, 20, 0), blob(rng, 60, 20, 3), blob(rng, 60, 20, 6))
	points[1] = points[0]
	var plane [][]float32
	for _, y := range TSNE(points, rng, never) {
		plane = append(plane, []float32{float32(y.X), float32(y.Y)})
	}
	if got := Agglomerate(plane, Average, Euclidean).CutInto(3); !slices.Equal(got, slices.Concat(make([]int, 60), slices.Repeat([]int{1}, 60), slices.Repeat([]int{2}, 60))) {
		t.Errorf("the map has the groups %v", got)
	}
}

func TestTSNEOfFewOrEqualPointsIsFinite(t *testing.T) {
	for n := range 6 {
		for _, points := range [][][]float32{blob(rand.New(rand.NewPCG(1, 1)), n, 3, 0), slices.Repeat([][]float32{{1, 2}}, n)} {
			if y := TSNE(points, rand.New(rand.NewPCG(1, 1)), never); len(y) != n || slices.ContainsFunc(y, func(p r2.Vec) bool { return !(r2.Norm(p) < 1e4) }) {
				t.Errorf("%v gave %v", points, y)
			}
		}
	}
}

func TestTSNESpreadsPointsThatFormNoGroups(t *testing.T) {
	for _, n := range []int{3, 4, 5, 8, 20, 60, 150} {
		for seed := range uint64(3) {
			rng := rand.New(rand.NewPCG(seed, 1))
			y := TSNE(blob(rng, n, 50, 0), rng, never)
			if !slices.ContainsFunc(y, func(p r2.Vec) bool { return r2.Norm(r2.Sub(p, y[0])) > 0.1 }) {
				t.Errorf("%d points lie in one spot: %v", n, y)
			}
		}
	}
}

func TestQuadtreeIsNearTheExactSums(t *testing.T) {
	var points []r2.Vec
	for _, p := range blob(rand.New(rand.NewPCG(1, 1)), 500, 2, 0) {
		points = append(points, r2.Vec{X: 10 * float64(p[0]), Y: 10 * float64(p[1])})
	}
	var tree quadtree
	tree.fill(points)
	for _, y := range points {
		var force r2.Vec
		var sum float64
		for _, p := range points {
			w := 1 / (1 + r2.Norm2(r2.Sub(y, p)))
			force, sum = r2.Add(force, r2.Scale(w*w, r2.Sub(y, p))), sum+w
		}
		if gotForce, gotSum := tree.repel(y); math.Abs(gotSum-sum) > 0.03*sum || r2.Norm(r2.Sub(gotForce, force)) > 0.02*sum {
			t.Fatalf("at %v: got %v and %v, want %v and %v", y, gotForce, gotSum, force, sum)
		}
	}
}
