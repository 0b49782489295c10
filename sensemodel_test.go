package evoke_test

import (
	"math"
	"os"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/bert"
)

func withSenseModel(t *testing.T, dir string) *evoke.Engine {
	t.Helper()
	engine, err := evoke.Open(t.Context(), evoke.Options{
		Model: "testdata/tiny-bert", SenseModel: dir, Device: gpu.CPU, Precision: bert.FP32, RuntimeDir: testkit.RuntimeDir(), Lazy: true,
	})
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, engine.Close()) })
	return engine
}

func TestCascadeGivesPyTorchsProbabilities(t *testing.T) {
	var want struct {
		clauses.Pair
		clauses.Choice
	}
	content, err := os.ReadFile("testdata/golden/tiny-cascade.json")
	testkit.Must(t, err)
	testkit.Must(t, json.Unmarshal(content, &want))
	engine := withSenseModel(t, "testdata/tiny-cascade")
	got, err := engine.Senses(t.Context(), []clauses.Clause{want.Clause()}, evoke.SenseOptions{Free: true})
	testkit.Must(t, err)
	for _, sense := range clauses.PaperSenses {
		if math.Abs(got[0].Probabilities[sense]-want.Probabilities[sense]) > 1e-5 {
			t.Errorf("got %v, want %v", got[0].Probabilities, want.Probabilities)
		}
	}

	// An analysis asks the same model, and keeps to the candidates of "since".
	analyses, err := engine.Analyze(t.Context(), []string{want.Clause().Text}, evoke.Include{Relations: true})
	testkit.Must(t, err)
	cause, time := want.Probabilities[clauses.Cause], want.Probabilities[clauses.Time]
	if s := analyses[0].Sentences[0]; math.Abs(s.Relations[0].Probabilities[clauses.Cause]-cause/(cause+time)) > 1e-5 || s.Words != nil {
		t.Errorf("got %+v", s)
	}
}

func TestASenseModelMustBeAClassifier(t *testing.T) {
	for dir, want := range map[string]string{"testdata/tiny-bert": "not a BertForSequenceClassification", "absent/folder": "no such file"} {
		_, err := withSenseModel(t, dir).Senses(t.Context(), []clauses.Clause{clauses.Pair{Main: "a", Subordinate: "b"}.Clause()}, evoke.SenseOptions{})
		testkit.MustFail(t, err, want)
	}
}
