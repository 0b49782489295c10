package frames

import (
	"math"
	"reflect"
	"slices"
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
