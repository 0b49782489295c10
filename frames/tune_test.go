package frames

import "testing"

func TestTuneFindsTheLayerThatKnowsTheFrames(t *testing.T) {
	verbs, gold := []string{"buy", "purchase", "sing", "chant", "run", "walk"}, []string{"a", "a", "b", "b", "c", "d"}
	best, err := plan(t, Settings{Method: "verb-average"}).Tune(verbs, gold, defaultEncoder, func(s Settings) (Evidence, error) {
		layer := func(knows bool) [][]float32 {
			if knows {
				return [][]float32{{0}, {1}, {10}, {11}, {20}, {30}}
			}
			return [][]float32{{0}, {1000}, {1}, {2000}, {1001}, {3000}}
		}
		return Evidence{Verbs: verbs, Word: layer(false), Mask: layer(s.MaskLayer == 4)}, nil
	})
	if err != nil || best.BcF != 1 || best.MaskLayer != 4 || *best.Alpha != 1 || best.JoinAt != 0.133 {
		t.Errorf("got %+v, %v", best, err)
	}
}

func TestThePapersThresholdsAreReadOffTheGoldFrames(t *testing.T) {
	// Three verbs have five units, in three frames. Two of the ten pairs of units share one.
	c := takeCensus([]string{"get", "get", "get", "buy", "buy", "become"}, []string{"a", "b", "c", "a", "a", "b"})
	for s, want := range map[Settings][2]float64{
		{Method: "masked"}:                    {3, 0.2},
		{Method: "average-ward"}:              {1.67, 0.2},
		{Method: "average-ward", DivideAt: 4}: {4, 0.2},
		{Method: "verb-ward"}:                 {0, 0.2},
		{Method: "one-step-ward"}:             {0, 1},
	} {
		if got := plan(t, s).measured(c); [2]float64{got.DivideAt, got.JoinAt} != want {
			t.Errorf("%+v: got %v and %v", s, got.DivideAt, got.JoinAt)
		}
	}
}
