package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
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
		tree := Agglomerate(points, linkage, Euclidean)
		if len(tree.Merges) != max(len(points)-1, 0) {
			t.Fatalf("%d merges", len(tree.Merges))
		}

		owners := Indices(len(points))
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

func TestDistancesAreThoseOfTheirFormulas(t *testing.T) {
	for _, width := range []int{1, 7, 33, 300} { // around the lengths of the processor's vectors
		points := blob(rand.New(rand.NewPCG(1, 1)), 70, width, 0)
		points[1], points[2], points[3] = points[0], make([]float32, width), slices.Repeat([]float32{1e-22}, width)
		triangles := [...]Triangle{Distances(points, Euclidean), Distances(points, Cosine), Distances(points, Manhattan)}
		for i, a := range points {
			for j, b := range points[:i] {
				var squares, sum, ab, aa, bb float64
				for k := range a {
					x, y := float64(a[k]), float64(b[k])
					squares, sum, ab, aa, bb = squares+(x-y)*(x-y), sum+math.Abs(x-y), ab+x*y, aa+x*x, bb+y*y
				}
				for metric, want := range []float64{math.Sqrt(squares), 1 - ab/max(math.Sqrt(aa*bb), 1e-12), sum} {
					if got := float64(*triangles[metric].at(i, j)); !(math.Abs(got-want) < 1e-5*(1+want)) {
						t.Fatalf("metric %d, width %d, points %d and %d: got %g, want %g", metric, width, i, j, got, want)
					}
				}
			}
		}
	}
}

func TestLinkageIsSciPys(t *testing.T) {
	content, err := os.ReadFile("../testdata/golden/linkage.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(content) {
		var c struct {
			Points  [][]float32
			Cuts    []int
			Results map[string]struct {
				Heights []float64
				Labels  [][]int
			}
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		for way, tree := range map[string]Dendrogram{
			"average euclidean": Agglomerate(c.Points, Average, Euclidean), "average cosine": Agglomerate(c.Points, Average, Cosine),
			"average cityblock": Agglomerate(c.Points, Average, Manhattan), "ward euclidean": Agglomerate(c.Points, Ward, Euclidean),
		} {
			want := c.Results[way]
			if !slices.EqualFunc(tree.Merges, want.Heights, func(m Merge, height float64) bool { return math.Abs(m.Distance-height) < 1e-5*(1+height) }) {
				t.Errorf("%s, %d points: got %v, want %v", way, len(c.Points), tree.Merges, want.Heights)
			}
			for i, clusters := range c.Cuts {
				if labels, _ := Label(want.Labels[i]); !slices.Equal(tree.CutInto(clusters), labels) {
					t.Errorf("%s, %d points in %d clusters: got %v, want %v", way, len(c.Points), clusters, tree.CutInto(clusters), labels)
				}
			}
		}
	}
}

func TestCutStopsAtTheFirstMergeThatReachesTheShare(t *testing.T) {
	tree := Agglomerate([][]float32{{0}, {10}, {1}, {12}, {4}}, Average, Euclidean) // 1, 2, 4 and 10 of the 10 pairs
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
				Agglomerate(points, Average, Euclidean)
			}
		})
	}
}
