package cluster

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func directions(rng *rand.Rand, n, dimensions int, centre float32) [][]float32 {
	points := blob(rng, n, dimensions, centre)
	for _, point := range points {
		Unit(point)
	}
	return points
}

func TestAnIndexMissesNoPointThatIsNear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		points := directions(rng, rapid.IntRange(1, 30).Draw(t, "points"), rapid.IntRange(1, 80).Draw(t, "dimensions"), rapid.Float32Range(0, 3).Draw(t, "centre"))
		index := NewIndex(points)
		for i, point := range points {
			if found := index.Candidates(points[0], Dot(points[0], point)); !slices.Contains(found, i) || !slices.IsSorted(found) {
				t.Fatalf("point %d is not among %v", i, found)
			}
		}
	})
}

func TestAnIndexRulesOutMostPointsThatAreFar(t *testing.T) {
	points := directions(rand.New(rand.NewPCG(1, 1)), 1000, 256, 0)
	if found := NewIndex(points).Candidates(points[0], 0.7); len(found) > 20 {
		t.Errorf("%d candidates", len(found))
	}
	if found := NewIndex(nil).Candidates(points[0], -1); found != nil {
		t.Errorf("an empty index has %v", found)
	}
}
