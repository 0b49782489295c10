package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestXMeansFindsSeparateBlobsUpToItsLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var points [][]float32
	var gold []int
	for blobs, centre := range []float32{0, 10, 100, 120, 1000} {
		points, gold = append(points, blob(rng, 30, 20, centre)...), append(gold, slices.Repeat([]int{blobs}, 30)...)
		labels := XMeans(points, 4, rng)
		if got, want := len(Members(labels)), min(blobs+1, 4); got != want || Score(labels, gold).Recall != 1 {
			t.Errorf("%d blobs gave %d clusters: %v", blobs+1, got, labels)
		}
	}
}

func TestXMeansIgnoresCopies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		points := rapid.SliceOfN(rapid.SliceOfN(rapid.Float32Range(-50, 50), 3, 3), 1, 20).Draw(t, "points")
		want := XMeans(points, 4, rand.New(rand.NewPCG(seed, 0)))
		for _, i := range rapid.SliceOf(rapid.IntRange(0, len(points)-1)).Draw(t, "copies") {
			points, want = append(points, slices.Clone(points[i])), append(want, want[i])
		}
		if got := XMeans(points, 4, rand.New(rand.NewPCG(seed, 0))); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestBICChargesItsPenaltyForEachCluster(t *testing.T) {
	p := kMeans([][]float32{{0}, {2}, {10}, {12}}, [][]float32{{0}, {12}})
	// N = 4, K = 2, d = 1, so s = 2 and p = 4. Each cluster adds 2 ln ½ − ln 2π − ln 2 − 0 − 2 ln 4.
	if got, want := bic(p), -13.379815; math.Abs(got-want) > 1e-5 {
		t.Errorf("got %f, want %f", got, want)
	}
}
