package evoke_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

var (
	engines   = map[string]*evoke.Engine{} // loading is slow under the race detector
	tokensRun atomic.Int64
)

type closingEngines struct{ *testing.M }

func (m closingEngines) Run() int {
	code := m.M.Run()
	for _, engine := range engines {
		if engine.Close() != nil {
			code = 1
		}
	}
	return code
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(closingEngines{m}) }

func sharedEngine(t *testing.T, model string, precision bert.Precision) *evoke.Engine {
	t.Helper()
	key := model + string(precision)
	if engines[key] == nil {
		engine, err := evoke.Open(context.Background(), evoke.Options{
			Model: model, Device: gpu.CPU, Precision: precision, RuntimeDir: testkit.RuntimeDir(), QueueTime: time.Hour,
			OnBatch: func(s batching.Stats) { tokensRun.Add(int64(s.Tokens)) },
		})
		testkit.Must(t, err)
		engines[key] = engine
	}
	return engines[key]
}

func defaultEngine(t *testing.T) *evoke.Engine {
	t.Helper()
	return sharedEngine(t, models.DefaultID, bert.Int8)
}

func labelled(t *testing.T) []corpus.Entry {
	t.Helper()
	input, err := corpus.Reader{}.ReadTargets("testdata/targets.jsonl")
	testkit.Must(t, err)
	return input
}

// marked makes a target of the word between two bars.
func marked(text string) evoke.Target {
	parts := strings.Split(text, "|")
	return evoke.Target{Text: strings.Join(parts, ""), Start: len([]rune(parts[0])), End: len([]rune(parts[0] + parts[1]))}
}

func vectors(t *testing.T, kind evoke.Kind, targets ...evoke.Target) [][]float32 {
	t.Helper()
	got, err := defaultEngine(t).Vectors(t.Context(), targets, evoke.VectorOptions{Kind: kind, Layer: 11, Alpha: 0.7})
	testkit.Must(t, err)
	return got
}

func expectSame(t *testing.T, what string, got, want []float32) {
	t.Helper()
	if e := testkit.RelativeError(got, want); e > 1e-6 {
		t.Errorf("%s: the vector differs by %g", what, e)
	}
}

func TestVectorIsTheSameInAnyCompany(t *testing.T) {
	var targets []evoke.Target
	for _, entry := range labelled(t) {
		targets = append(targets, entry.Target)
	}
	alone := make([][]float32, len(targets))
	for i, target := range targets {
		alone[i] = vectors(t, evoke.Mix, target)[0]
	}
	for i, got := range vectors(t, evoke.Mix, targets...) {
		expectSame(t, "among mixed lengths", got, alone[i])
	}
	twin := marked("He |sold| a table from the house on the hill.")
	expectSame(t, "among equal lengths", vectors(t, evoke.Mix, twin, targets[0])[1], alone[0])

	engine := defaultEngine(t)
	var clients errgroup.Group
	for client := range 64 {
		clients.Go(func() error {
			i := client % len(targets)
			got, err := engine.Vectors(t.Context(), targets[i:i+1], evoke.VectorOptions{Kind: evoke.Mix, Layer: 11, Alpha: 0.7})
			if err == nil {
				expectSame(t, "under 64 clients", got[0], alone[i])
			}
			return err
		})
	}
	testkit.Must(t, clients.Wait())
}

func TestMixWeighsWordAndMask(t *testing.T) {
	target := marked("They |sang| all night.")
	want, mask := vectors(t, evoke.Word, target)[0], vectors(t, evoke.Mask, target)[0]
	for i := range want {
		want[i] = 0.3*want[i] + 0.7*mask[i]
	}
	expectSame(t, "mix", vectors(t, evoke.Mix, target)[0], want)
}

func TestTargetsOfASentenceShareItsWordPass(t *testing.T) {
	first, second := marked("they |sang| and danced"), marked("they sang and |danced|")
	alone := vectors(t, evoke.Word, second)[0]
	before := tokensRun.Load()
	got := vectors(t, evoke.Word, first, second, first)
	if n := tokensRun.Load() - before; n != 6 {
		t.Errorf("%d tokens ran, and the sentence has 6", n)
	}
	expectSame(t, "the second verb", got[1], alone)
}

func TestLongTextGetsAWindowAroundItsTarget(t *testing.T) {
	window := strings.Repeat("red ", 254) + "|sang|" + strings.Repeat(" blue", 255) // 510 pieces
	got := vectors(t, evoke.Word, marked(window), marked(strings.Repeat("cat ", 3000)+window+strings.Repeat(" dog", 900)))
	expectSame(t, "in a longer text", got[1], got[0])
}

func TestOddCharactersShiftNothing(t *testing.T) {
	// BERT reads each pair alike: it knows neither the emoji nor the snowman, and splits off brackets.
	for odd, plain := range map[string]string{
		"a\x00b they |sang| well":       "a b they |sang| well",
		"🙂 東京 they |sang| well":         "☃ 東 京 they |sang| well",
		"[MASK] they |sang| well [SEP]": "[ mask ] they |sang| well [ sep ]",
	} {
		got := vectors(t, evoke.Mix, marked(odd), marked(plain))
		expectSame(t, plain, got[0], got[1])
	}
}

func TestEmbeddingAtAndPastTheLimit(t *testing.T) {
	engine, fits := sharedEngine(t, "testdata/tiny-bert", bert.FP32), strings.Repeat("a ", 126)
	want, tokens, err := engine.Embed(t.Context(), []string{fits}, false)
	if err != nil || tokens != 128 {
		t.Fatalf("%d tokens, %v", tokens, err)
	}
	_, _, err = engine.Embed(t.Context(), []string{"a", fits + "b"}, false)
	if e, ok := errors.AsType[*evoke.InputError](err); !ok || e.Kind != fault.Oversized || e.Index != 1 {
		t.Errorf("one token more gave %v", err)
	}
	got, _, err := engine.Embed(t.Context(), []string{fits + "b"}, true)
	testkit.Must(t, err)
	expectSame(t, "truncated", got[0], want[0])
}
