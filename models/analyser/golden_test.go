package analyser

import (
	"encoding/binary"
	"math"
	"os"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

func load(t *testing.T, precision bert.Precision) *Analyser {
	t.Helper()
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	base, err := models.OpenDefault(t.Context())
	testkit.Must(t, err)
	a, err := Load(base, gpu.CPU, precision)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, a.Close()) })
	return a
}

// The golden values are train/export.py's, from PyTorch in fp32, a sentence at a time. They leave out the root's row.
func TestForwardPassIsPyTorchs(t *testing.T) {
	var cases []struct {
		Input                              Input
		Arcs, Labels, Tags, Frames, Senses []byte
	}
	content, err := os.ReadFile("testdata/golden.json")
	testkit.Must(t, err)
	testkit.Must(t, json.Unmarshal(content, &cases, json.MatchCaseInsensitiveNames(true)))
	scores, err := load(t, bert.FP32).Forward([]Input{cases[0].Input, cases[1].Input})
	testkit.Must(t, err)

	for i, c := range cases {
		words := c.Input.Words()
		var arcs []float32
		for word := range words {
			arcs = append(arcs, softmax(scores[i].arcs.Row(word + 1)[:words+1])...)
		}
		for _, output := range []struct {
			name   string
			got    []float32
			packed []byte
		}{
			{"arcs", arcs, c.Arcs},
			{"labels", scores[i].labels.Slice(1, words).Data, c.Labels},
			{"tags", scores[i].tags.Slice(1, words).Data, c.Tags},
			{"frames", scores[i].frames.Slice(1, words).Data, c.Frames},
			{"senses", scores[i].senses.Slice(1, words).Data, c.Senses},
		} {
			want := make([]float32, len(output.packed)/4)
			_, err := binary.Decode(output.packed, binary.LittleEndian, want)
			if e := testkit.RelativeError(output.got, want); err != nil || e > 1e-3 {
				t.Errorf("sentence %d: the %s differ by %g (%v)", i, output.name, e, err)
			}
		}
	}
}

func softmax(scores []float32) []float32 {
	shares, sum := make([]float32, len(scores)), 0.0
	for _, score := range scores {
		sum += math.Exp(float64(score))
	}
	for i, score := range scores {
		shares[i] = float32(math.Exp(float64(score)) / sum)
	}
	return shares
}
