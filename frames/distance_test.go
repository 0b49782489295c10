package frames

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/evoke-nlp/evoke/cluster"
)

func TestFramesByDistanceDoNotDependOnFrequency(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{1, 20, 2000} {
		var evidence Evidence
		var want []int
		for _, unit := range []struct {
			verb  string
			frame int
		}{{"get", 0}, {"get", 1}, {"acquire", 0}, {"get", 2}, {"sing", 3}} {
			for range count {
				v := make([]float32, 64)
				for i := range v {
					v[i] = 0.04 * float32(rng.NormFloat64())
				}
				v[unit.frame]++
				evidence.Verbs, evidence.Frame = append(evidence.Verbs, unit.verb), append(evidence.Frame, cluster.Unit(v))
				want = append(want, unit.frame)
			}
		}
		hidden := 0
		evidence.Hidden = func(targets []int) ([][]float32, error) {
			hidden += len(targets)
			return cluster.Select(evidence.Frame, targets), nil
		}
		if got := run(t, Settings{}, evidence); !slices.Equal(got, want) || hidden != 5*min(count, hiddenSample) {
			t.Errorf("%d targets a unit: %d frames from %d hidden verbs", count, slices.Max(got)+1, hidden)
		}
	}
}

func TestGranularityMovesTheStop(t *testing.T) {
	evidence := Evidence{Verbs: []string{"walk", "stroll", "run"}}
	for _, angle := range []float64{0, 0.65, 1.35} { // walk is 0.64 from stroll, and run is 0.97 from the two
		evidence.Frame = append(evidence.Frame, at(angle))
	}
	evidence.Hidden = func(targets []int) ([][]float32, error) { return cluster.Select(evidence.Frame, targets), nil }
	for granularity, want := range map[float64][]int{MinGranularity: {0, 0, 0}, 1: {0, 0, 1}, MaxGranularity: {0, 1, 2}} {
		if got := run(t, Settings{Granularity: &granularity}, evidence); !slices.Equal(got, want) {
			t.Errorf("%v: got %v", granularity, got)
		}
	}
}

func TestRareUnitsJoinTheFramesThatTheyFit(t *testing.T) {
	e := Evidence{Frequency: map[string]int{}}
	add := func(verb string, frequency int, angle float64) {
		e.Verbs, e.Frame, e.Frequency[verb] = append(e.Verbs, verb), append(e.Frame, at(angle)), frequency
	}
	add("near", 1, 0.85) // too far for linkage
	add("far", 1, 3)
	add("also far", 1, 3.1)
	for i := range linkedUnits {
		add(strconv.Itoa(i), 2, 0)
	}
	hidden := 0
	e.Hidden = func(targets []int) ([][]float32, error) {
		hidden += len(targets)
		return cluster.Select(e.Frame, targets), nil
	}
	if got := run(t, Settings{}, e); !slices.Equal(got[:4], []int{0, 1, 1, 0}) || hidden != linkedUnits {
		t.Errorf("got %v, from %d hidden verbs", got[:4], hidden)
	}
}

func TestLikeContextsJoinRareVerbsAndNotFrequentOnes(t *testing.T) {
	for frequency, want := range map[int][]int{10: {0, 0}, 10_000: {0, 1}} {
		e := Evidence{Verbs: []string{"want", "continue"}, Frame: [][]float32{at(0), at(1.4)}, Frequency: map[string]int{"want": frequency, "continue": frequency}}
		e.Hidden = func([]int) ([][]float32, error) { return [][]float32{at(0.7), at(0.7)}, nil }
		if got := run(t, Settings{}, e); !slices.Equal(got, want) {
			t.Errorf("%d targets each: got %v", frequency, got)
		}
	}
}
