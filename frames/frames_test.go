package frames

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestTwoStepSplitsAVerbAndJoinsItsSynonym(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var evidence Evidence
	for _, unit := range []struct {
		verb          string
		spelling, use float32
	}{{"get", 0, 0}, {"get", 0, 20}, {"acquire", 10, 0}, {"sing", 50, 50}} {
		for range 20 {
			var word, mask []float32
			for range 16 {
				word, mask = append(word, unit.spelling+float32(rng.NormFloat64())), append(mask, unit.use+float32(rng.NormFloat64()))
			}
			evidence = Evidence{Verbs: append(evidence.Verbs, unit.verb), Word: append(evidence.Word, word), Mask: append(evidence.Mask, mask)}
		}
	}
	for name, want := range map[string][]int{"masked": {0, 1, 0, 2}, "masked-ward": {0, 1, 0, 2}, "verb": {0, 0, 1, 2}} {
		method, _ := FindMethod(name)
		labels, err := method.Cluster(evidence, Settings{Granularity: 1})
		testkit.Must(t, err)
		for unit, frame := range want {
			if got := labels[20*unit : 20*unit+20]; !slices.Equal(got, slices.Repeat([]int{frame}, 20)) {
				t.Errorf("%s, unit %d: got %v, want all %d", name, unit, got, frame)
			}
		}
	}
}

func TestFramesByDistanceDoNotDependOnFrequency(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	method, _ := FindMethod("analyser")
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
				evidence.Verbs, evidence.Frame = append(evidence.Verbs, unit.verb), append(evidence.Frame, cluster.Direction([][]float32{v}))
				want = append(want, unit.frame)
			}
		}
		hidden := 0
		evidence.Hidden = func(targets []int) ([][]float32, error) {
			hidden += len(targets)
			return cluster.Select(evidence.Frame, targets), nil
		}
		if got, err := method.Cluster(evidence, Settings{Granularity: 1}); err != nil || !slices.Equal(got, want) || hidden != 5*min(count, hiddenSample) {
			t.Errorf("%d targets a unit: %d frames from %d hidden verbs, %v", count, slices.Max(got)+1, hidden, err)
		}
	}
}

func TestGranularityMovesTheStop(t *testing.T) {
	evidence := Evidence{Verbs: []string{"walk", "stroll", "run"}}
	for _, angle := range []float64{0, 0.65, 1.35} { // walk is 0.64 from stroll, and run is 0.97 from the two
		evidence.Frame = append(evidence.Frame, []float32{float32(math.Cos(angle)), float32(math.Sin(angle))})
	}
	evidence.Hidden = func(targets []int) ([][]float32, error) { return cluster.Select(evidence.Frame, targets), nil }
	for granularity, want := range map[float64][]int{MinGranularity: {0, 0, 0}, 1: {0, 0, 1}, MaxGranularity: {0, 1, 2}} {
		if got, err := byDistance(evidence, Settings{Granularity: granularity}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%v: got %v, %v", granularity, got, err)
		}
	}
}

func TestDescribeRanksAndNamesFrames(t *testing.T) {
	got, frameOf := Describe([]string{"take off", "purchase", "buy", "buy", "take off"}, []int{4, 0, 0, 0, 2})
	want := []Frame{
		{1, "buy/purchase", 3, []LexicalUnit{{"buy", 2}, {"purchase", 1}}},
		{2, "take_off", 1, []LexicalUnit{{"take off", 1}}},
		{3, "take_off.2", 1, []LexicalUnit{{"take off", 1}}},
	}
	if !reflect.DeepEqual(got, want) || !slices.Equal(frameOf, []int{1, 0, 0, 0, 2}) {
		t.Errorf("got %v and %v", got, frameOf)
	}
}
