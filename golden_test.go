package evoke_test

import (
	"encoding/binary"
	"os"
	"path"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

// bounds limit ‖got − want‖ / ‖want‖ over a set of vectors.
type bounds struct{ mean, worst float64 }

// In int8 these keep the cosine above 0.995 on average, and above 0.985 always. BERT turns a small change into
// a large one for a few sentences in a hundred, and which those are depends on the processor's rounding.
var tolerance = map[bert.Precision]bounds{bert.FP32: {1e-4, 1e-4}, bert.Int8: {0.1, 0.17}}

type golden struct {
	Targets []evoke.Target
	Vectors []struct {
		Kind   evoke.Kind
		Layer  int
		Values [][]byte
	}
	Embeddings [][]byte
}

func TestVectorsAndEmbeddingsMatchPyTorch(t *testing.T) {
	for _, model := range []string{
		models.DefaultID, "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
		"testdata/tiny-bert", "testdata/tiny-roberta", "testdata/tiny-xlm-roberta",
	} {
		for precision, limit := range tolerance {
			t.Run(model+"/"+string(precision), func(t *testing.T) {
				engine := sharedEngine(t, model, precision)
				var want golden
				content, err := os.ReadFile("testdata/golden/" + path.Base(engine.Info().Model) + ".json")
				testkit.Must(t, err)
				testkit.Must(t, json.Unmarshal(content, &want, json.MatchCaseInsensitiveNames(true)))

				for _, c := range want.Vectors {
					got, err := engine.Vectors(t.Context(), want.Targets, evoke.VectorOptions{Kind: c.Kind, Layer: c.Layer})
					testkit.Must(t, err)
					compare(t, string(c.Kind), got, c.Values, limit)
				}
				var texts []string
				for _, target := range want.Targets {
					texts = append(texts, target.Text)
				}
				got, _, err := engine.Embed(t.Context(), texts, false)
				testkit.Must(t, err)
				compare(t, "embedding", got, want.Embeddings, limit)
			})
		}
	}
}

func compare(t *testing.T, what string, got [][]float32, packed [][]byte, limit bounds) {
	t.Helper()
	if len(got) == 0 || len(got) != len(packed) {
		t.Fatalf("%s: %d vectors for %d golden ones", what, len(got), len(packed))
	}
	var mean float64
	for i := range got {
		want := make([]float32, len(packed[i])/4)
		_, err := binary.Decode(packed[i], binary.LittleEndian, want)
		testkit.Must(t, err)
		e := testkit.RelativeError(got[i], want)
		if mean += e / float64(len(got)); e > limit.worst {
			t.Errorf("%s %d: relative error %g is above %g", what, i, e, limit.worst)
		}
	}
	if mean > limit.mean {
		t.Errorf("%s: mean relative error %g is above %g", what, mean, limit.mean)
	}
}
