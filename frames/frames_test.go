package frames

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

var defaultEncoder = Encoder{IsDefault: true, Layers: 12}

func plan(t *testing.T, s Settings) Plan {
	t.Helper()
	p, err := s.Plan(defaultEncoder)
	testkit.Must(t, err)
	return p
}

func run(t *testing.T, s Settings, evidence Evidence) []int {
	t.Helper()
	c, err := plan(t, s).Cluster(evidence)
	testkit.Must(t, err)
	return c.Labels()
}

// at returns a vector of length 1.
func at(angle float64) []float32 {
	return []float32{float32(math.Cos(angle)), float32(math.Sin(angle))}
}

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
				evidence.Verbs, evidence.Frame = append(evidence.Verbs, unit.verb), append(evidence.Frame, cluster.Direction([][]float32{v}))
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

func TestFramesAreRankedAndNamed(t *testing.T) {
	verbs := append([]string{"take off", "purchase", "take off", "snap up"}, slices.Repeat([]string{"buy"}, 21)...)
	verbs = append(verbs, "purchase")
	labels := append([]int{4, 0, 2}, make([]int, 23)...)
	want := []Frame{
		{1, "buy/purchase.2", 24, []LexicalUnit{{"buy", 21}, {"purchase", 2}, {"snap up", 1}}},
		{2, "take_off", 1, []LexicalUnit{{"take off", 1}}},
		{3, "take_off.2", 1, []LexicalUnit{{"take off", 1}}},
	}
	if got := Gather(FromLabels(verbs, labels).Units(verbs, Names{"buy/purchase": true})); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAFrameIsNeverNamedLikeAnID(t *testing.T) {
	if got := (Names{}).Coin([]LexicalUnit{{"86", 1}}); got != "86.2" {
		t.Errorf("got %s", got)
	}
}

func TestSettingsThatWouldBeIgnoredOrAreOutOfRangeAreRefused(t *testing.T) {
	for want, s := range map[string]Settings{
		"method: must be one of":    {Method: "magic"},
		"alpha: is no setting":      {Alpha: new(0.0)},
		"divide_at: is no setting":  {Method: "verb-ward", DivideAt: 2},
		"alpha: must be from":       {Method: "masked", Alpha: new(math.NaN())},
		"mask_layer: must be from":  {Method: "masked", MaskLayer: 13},
		"join_at: must be from":     {JoinAt: -1},
		"granularity: must be from": {Granularity: new(0.0)},
	} {
		_, err := s.Plan(defaultEncoder)
		testkit.MustFail(t, err, want)
	}
}

func TestAFrequentVerbIsSampledAndTheRestFollow(t *testing.T) {
	var verbs []string
	var vectors [][]float32
	for i := range 3 * verbSample {
		verbs, vectors = append(verbs, "get"), append(vectors, at(float64(i%2)*2))
	}
	verbs, vectors = append(verbs, "sing"), append(vectors, at(4))
	sample, err := plan(t, Settings{}).Sample(verbs, MaxPoints)
	if err != nil || len(sample) != verbSample+1 || !slices.IsSorted(sample) || sample[verbSample-1] < 2*verbSample {
		t.Fatalf("the sample is %v, %v", sample, err)
	}
	e := Evidence{Verbs: cluster.Select(verbs, sample), Frame: cluster.Select(vectors, sample)}
	e.Hidden = func(targets []int) ([][]float32, error) { return cluster.Select(e.Frame, targets), nil }
	c, err := plan(t, Settings{}).Cluster(e)
	testkit.Must(t, err)
	nearest := c.Extend(e.Verbs, e.Frame)
	for j, i := range sample {
		if got := nearest(verbs[i], vectors[i]); got != c.UnitOf[j] || len(c.FrameOf) != 3 {
			t.Fatalf("target %d is in unit %d of %d, and is nearest to %d", i, c.UnitOf[j], len(c.FrameOf), got)
		}
	}
	_, err = plan(t, Settings{Method: "anwar"}).Sample(verbs, 1000)
	testkit.MustFail(t, err, "takes at most 1000")
}

func TestBaselines(t *testing.T) {
	e := Evidence{
		Verbs:       []string{"buy", "buy", "sell", "sell", "sing", "sing"},
		Own:         [][]float32{at(0), at(0.1), at(0.2), at(0.3), at(3), at(3.1)},
		Substitutes: [][]string{{"own", "use"}, {"own"}, {"leave"}, {"leave", "retire"}, {"dance"}, {}},
	}
	for s, want := range map[Settings][]int{
		{Method: "arefyev"}:          {0, 0, 1, 1, 2, 3},
		{Method: "anwar", JoinAt: 1}: {0, 0, 0, 0, 1, 1},
		{Method: "ribeiro"}:          {0, 0, 0, 0, 1, 1},
	} {
		if got := run(t, s, e); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", s.Method, got)
		}
	}
}

func TestStaticVectorsWeighRareWordsMore(t *testing.T) {
	table := map[string][]float32{"run": {1, 0}, "the": {0, 1}}
	got := StaticVectors([]string{"run", "absent"}, [][]string{{"run", "the", "absent"}, {"the"}}, table)
	rare := float32(1 + math.Log(1.5)) // and the other word's weight is 1
	want := cluster.Unit([]float32{1, 0, rare / (rare + 1), 1 / (rare + 1)})
	if testkit.RelativeError(got[0], want) > 1e-6 || testkit.RelativeError(got[1], []float32{0, 0, 0, 1}) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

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

func TestMatcherPrefersTheVerbsOwnAndFrequentUnits(t *testing.T) {
	m := NewMatcher([]Prototype{
		{LexicalUnit: LexicalUnit{"lead (to)", 1000}, Direction: at(0)},
		{LexicalUnit: LexicalUnit{"lead", 1}, Direction: at(1)},
		{LexicalUnit: LexicalUnit{"cause", 1000}, Direction: at(-0.3)},
		{LexicalUnit: LexicalUnit{"lead", 1}, Direction: at(0.05), Pinned: true},
	}, false)
	for _, c := range []struct {
		lemma string
		angle float64
		want  int
	}{{"lead", -0.3, 0}, {"induce", -0.3, 2}, {"lead", 1.3, 1}, {"lead", 0.05, 3}, {"lead", 3, -1}, {"sing", 2.2, -1}} {
		if got, fits := m.Match(c.lemma, at(c.angle), TargetFit); fits != (c.want >= 0) || fits && got.Index != c.want {
			t.Errorf("%v: got %v, %v", c, got, fits)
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

func TestAmongAnEncodersVectorsSimilarityIsRelative(t *testing.T) {
	m := NewMatcher([]Prototype{{LexicalUnit: LexicalUnit{"kaufen", 1}, Direction: at(0)}, {LexicalUnit: LexicalUnit{"singen", 1}, Direction: at(0.1)}}, true)
	for _, c := range []struct {
		lemma string
		angle float64
		fits  bool
	}{{"erwerben", -0.02, true}, {"regnen", -0.1, false}, {"kaufen", -0.3, true}} {
		if got, fits := m.Match(c.lemma, at(c.angle), TargetFit); fits != c.fits || got.Index != 0 || got.Similarity < 0 {
			t.Errorf("%v: got %v, %v", c, got, fits)
		}
	}
}
