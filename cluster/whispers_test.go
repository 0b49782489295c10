package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWhispersDivideTwoCliquesThatABridgeJoins(t *testing.T) {
	points := [][]float32{{9}} // alone
	for i := range 80 {
		points = append(points, []float32{float32(i%2) + float32(i)/1000})
	}
	points = append(points, []float32{0.45}) // near both, and nearer to the first
	want := slices.Concat([]int{0}, slices.Repeat([]int{1, 2}, 40), []int{1})
	if got := Whisper(Distances(points, Euclidean).Below(0.7), 20, rand.New(rand.NewPCG(1, 1))); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSpread(t *testing.T) {
	mean, deviation := Distances([][]float32{{0}, {1}, {3}}, Manhattan).Spread()
	if mean != 2 || math.Abs(deviation-math.Sqrt(2.0/3)) > 1e-9 {
		t.Errorf("got %v and %v", mean, deviation)
	}
}
