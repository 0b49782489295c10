package frames

import (
	"math"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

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
