package cluster

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// blob returns points around a centre, with unit variance.
func blob(rng *rand.Rand, n, dimensions int, centre float32) [][]float32 {
	points := make([][]float32, n)
	for i := range points {
		for range dimensions {
			points[i] = append(points[i], centre+float32(rng.NormFloat64()))
		}
	}
	return points
}

// between is a linkage as it is defined.
func between(a, b [][]float32, linkage Linkage) (distance float64) {
	na, nb := float64(len(a)), float64(len(b))
	if linkage == Ward {
		return math.Sqrt(2 * na * nb / (na + nb) * SquaredDistance(Mean(a), Mean(b)))
	}
	for _, p := range a {
		for _, q := range b {
			distance += math.Sqrt(SquaredDistance(p, q)) / (na * nb)
		}
	}
	return distance
}

// Replaying the merges checks each against the definition, and leaves ties free to go either way.
func TestEachMergeJoinsTheNearestClusters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.Map(rapid.IntRange(1000, 1006), func(n int) float32 { return float32(n) }) // ties, copies, and far from 0
		points := rapid.SliceOfN(rapid.SliceOfN(coordinate, 5, 5), 0, 16).Draw(t, "points")
		linkage := rapid.SampledFrom([]Linkage{Average, Ward}).Draw(t, "linkage")
		tree := Agglomerate(points, linkage)
		if len(tree.Merges) != max(len(points)-1, 0) {
			t.Fatalf("%d merges", len(tree.Merges))
		}

		owners := make([]int, len(points))
		for i := range owners {
			owners[i] = i
		}
		for _, merge := range tree.Merges {
			labels, _ := Label(owners)
			clusters, nearest := Members(labels), math.Inf(1)
			distance := func(a, b int) float64 {
				return between(Select(points, clusters[a]), Select(points, clusters[b]), linkage)
			}
			for a := range clusters {
				for b := range a {
					nearest = min(nearest, distance(a, b))
				}
			}
			a, b := labels[merge.A], labels[merge.B]
			if a == b || math.Abs(distance(a, b)-nearest) > 0.01 || math.Abs(merge.Distance-nearest) > 0.01 {
				t.Fatalf("%+v joins clusters %g apart; the nearest are %g apart", merge, distance(a, b), nearest)
			}
			for _, i := range clusters[a] {
				owners[i] = owners[merge.B]
			}
		}
	})
}

func TestDistancesAcrossBands(t *testing.T) {
	points := blob(rand.New(rand.NewPCG(1, 1)), 600, 9, 50)
	distances := squaredDistances(points)
	for i := range points {
		for j := range i {
			if got, want := float64(*distances.at(i, j)), SquaredDistance(points[i], points[j]); math.Abs(got-want) > 1e-3 {
				t.Fatalf("points %d and %d: got %g, want %g", i, j, got, want)
			}
		}
	}
}

func TestCutStopsAtTheFirstMergeThatReachesTheShare(t *testing.T) {
	tree := Agglomerate([][]float32{{0}, {10}, {1}, {12}, {4}}, Average) // 1, 2, 4 and 10 of the 10 pairs
	for share, want := range map[float64][]int{
		0: {0, 1, 2, 3, 4}, 0.01: {0, 1, 0, 2, 3}, 0.2: {0, 1, 0, 1, 2}, 0.21: {0, 1, 0, 1, 0}, 0.5: {0, 0, 0, 0, 0},
	} {
		if got := tree.CutAtPairShare(share); !slices.Equal(got, want) {
			t.Errorf("share %g: got %v, want %v", share, got, want)
		}
	}
}

func BenchmarkAgglomerate(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		points := blob(rand.New(rand.NewPCG(1, 1)), n, 768, 0)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Agglomerate(points, Average)
			}
		})
	}
}
