package models_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

func TestPredictorFillsABlankAsPyTorchDoes(t *testing.T) {
	testkit.Must(t, gpu.Load(testkit.RuntimeDir()))
	options := bert.Options{Device: gpu.CPU, Precision: bert.FP32}
	tiny, err := open(t, testkit.Path("testdata", "tiny-cascade"))
	testkit.Must(t, err)
	if _, err := tiny.LoadPredictor(options); !errors.Is(err, models.ErrNoPredictionHead) {
		t.Errorf("a model without the head gave %v", err)
	}

	c, err := open(t, models.DefaultID)
	testkit.Must(t, err)
	predictor, err := c.LoadPredictor(options)
	testkit.Must(t, err)
	defer predictor.Close()
	pieces, err := c.Tokenizer.Split("She bought and then x the house.")
	testkit.Must(t, err)
	span, _ := pieces.Covering(20, 21)
	ids, row := c.Tokenizer.Masked(pieces, span, c.MaxTokens)
	blank := &models.Blank{Sequence: &bert.Sequence{IDs: ids, Rows: []int32{row}}, Wanted: 5}
	testkit.Must(t, predictor.Predict([]*models.Blank{blank}))
	var got []string
	for _, id := range blank.Likeliest {
		got = append(got, c.Tokenizer.Spell(int32(id)))
	}
	if !slices.Equal(got, []string{"sold", "renovated", "rebuilt", "furnished", "remodeled"}) {
		t.Errorf("got %q", got)
	}
}
