package frames

import (
	"math/rand/v2"
	"slices"
	"testing"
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
	joinAt := map[string]float64{"one-step-average": 1}
	for name, want := range map[string][]int{
		"masked": {0, 1, 0, 2}, "masked-ward": {0, 1, 0, 2}, "average-average": {0, 1, 0, 2}, "average-ward": {0, 1, 0, 2},
		"verb-average": {0, 0, 0, 1}, "verb-ward": {0, 0, 0, 1}, "one-step-average": {0, 0, 1, 2}, "verb": {0, 0, 1, 2},
	} {
		labels := run(t, Settings{Method: name, JoinAt: joinAt[name]}, evidence)
		for unit, frame := range want {
			if got := labels[20*unit : 20*unit+20]; !slices.Equal(got, slices.Repeat([]int{frame}, 20)) {
				t.Errorf("%s, unit %d: got %v, want all %d", name, unit, got, frame)
			}
		}
	}
}
