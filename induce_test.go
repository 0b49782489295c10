package evoke_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/bert"
)

func ofEntries(t *testing.T, entries []corpus.Entry) evoke.Corpus {
	t.Helper()
	input, err := evoke.FromEntries(entries)
	testkit.Must(t, err)
	return input
}

func ofTargets(t *testing.T, targets ...evoke.Target) evoke.Corpus {
	t.Helper()
	entries := make([]corpus.Entry, len(targets))
	for i, target := range targets {
		entries[i] = corpus.Entry{Target: target, Marked: true}
	}
	return ofEntries(t, entries)
}

func ofTexts(t *testing.T, texts ...string) evoke.Corpus {
	t.Helper()
	entries := make([]corpus.Entry, len(texts))
	for i, text := range texts {
		entries[i].Text = text
	}
	return ofEntries(t, entries)
}

func by(method string) evoke.InduceOptions {
	return evoke.InduceOptions{Settings: frames.Settings{Method: method}}
}

func induce(t *testing.T, input evoke.Corpus, method string) *evoke.Induction {
	t.Helper()
	induction, err := defaultEngine(t).Induce(t.Context(), input, by(method), evoke.Output{})
	testkit.Must(t, err)
	return induction
}

// tokensOnceLoaded is tokensRun after the default engine has warmed up.
func tokensOnceLoaded(t *testing.T) int64 {
	t.Helper()
	defaultEngine(t)
	return tokensRun.Load()
}

func TestInduceFindsMissingLemmas(t *testing.T) {
	given := marked("He |ran| it.")
	given.Lemma = "Manage"
	input := ofTargets(t, marked("They |gave| it up."), given, marked("She |buys| milk."), marked("彼は|走った|のです"))
	if got := induce(t, input, "verb").FrameNames(); !slices.Equal(got, []string{"give_up", "manage", "buy", "走った"}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryMethodTreatsTextsAsTheirVerbs(t *testing.T) {
	targets := []evoke.Target{marked("Zoë |bought| a bike."), marked("He |purchased| a car."), marked("We |sang| a song.")}
	texts := []string{targets[0].Text + " " + targets[1].Text, "No verb here.", targets[2].Text}
	for i, id := range []string{"0:4", "0:22", "2:3"} {
		targets[i].ID = corpus.NewID(id)
	}
	for _, method := range defaultEngine(t).Info().Methods {
		if got, want := induce(t, ofTexts(t, texts...), method), induce(t, ofTargets(t, targets...), method); !reflect.DeepEqual(got, want) || len(got.Assignments) != 3 {
			t.Errorf("%s: got %v, want %v", method, got, want)
		}
		if got := induce(t, ofTexts(t, texts[1]), method); len(got.Frames) != 0 {
			t.Errorf("%s, with no verbs: got %v", method, got)
		}
	}
}

func TestDefaultMethodFindsTheGoldFrames(t *testing.T) {
	induction := induce(t, ofEntries(t, labelled(t)), "")
	if score := cluster.Score(induction.FrameNames(), induction.Gold).BcF; score < 0.95 { // one frame a verb scores 0.74
		t.Errorf("BcF is %.2f: %v", score, induction.Frames)
	}
}

func TestMaskedJoinsSynonymsAndRepeatsItself(t *testing.T) {
	input := labelled(t)
	first := induce(t, ofEntries(t, input), "masked")
	// So few verbs allow one merge, which must be of two with the same gold frame.
	golds := map[string][]string{}
	for i, a := range first.Assignments {
		golds[a.Frame] = slices.Compact(append(golds[a.Frame], input[i].Label))
		if a.ID != input[i].ID || len(golds[a.Frame]) != 1 {
			t.Errorf("target %d is %+v, with %v", i, a, golds[a.Frame])
		}
	}
	if len(first.Frames[0].LexicalUnits) != 2 {
		t.Errorf("no two verbs were joined: %v", first.Frames)
	}
	if second := induce(t, ofEntries(t, input), "masked"); !reflect.DeepEqual(first, second) {
		t.Errorf("a second run gave %v", second)
	}
}

func TestTunedSettingsScoreAsPromised(t *testing.T) {
	engine, input := sharedEngine(t, "testdata/tiny-bert", bert.FP32), ofEntries(t, labelled(t))
	before := tokensOnceLoaded(t)
	_, err := engine.Induce(t.Context(), input, by("masked"), evoke.Output{})
	testkit.Must(t, err)
	once := tokensRun.Load() - before
	best, err := engine.Tune(t.Context(), input, by("masked"))
	if ran := tokensRun.Load() - before - once; err != nil || ran != once {
		t.Fatalf("tuning ran %d tokens, and one embedding has %d; %v", ran, once, err)
	}
	induction, err := engine.Induce(t.Context(), input, evoke.InduceOptions{Settings: best.Settings}, evoke.Output{})
	testkit.Must(t, err)
	if got := cluster.Score(induction.FrameNames(), induction.Gold); got != best.Scores {
		t.Errorf("got %v, and %v was promised", got, best.Scores)
	}
}

// longDocument has a few sentences for each of several blocks. Spaces make it long at no cost.
func longDocument() string {
	var text strings.Builder
	for i, sentence := range []string{"Ann bought %d books.", "Bob purchased %d pens.", "We sang %d songs.", "They sold %d cars.", "She walked %d miles."} {
		fmt.Fprintf(&text, sentence+"\n\n%s", i+2, strings.Repeat(" ", 34_000))
	}
	return text.String()
}

func writeShard(t *testing.T, input evoke.Corpus, share shard.Share) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.shard")
	testkit.Must(t, defaultEngine(t).WriteShard(t.Context(), input, share, by(""), evoke.Output{Path: path}))
	return path
}

func TestShardsOfOneDocumentGiveTheFramesOfItsText(t *testing.T) {
	input := ofTexts(t, "It rained.", longDocument())
	before := tokensOnceLoaded(t)
	last := writeShard(t, input, shard.Share{Index: 2, Of: 3})
	if ran := tokensRun.Load() - before; ran != 14 {
		t.Errorf("a third of six sentences took %d tokens", ran)
	}
	set, err := shard.Open(last, writeShard(t, input, shard.Share{Index: 0, Of: 3}), writeShard(t, input, shard.Share{Index: 1, Of: 3}))
	testkit.Must(t, err)
	defer set.Close()
	if got, want := induce(t, evoke.Corpus{Shards: set}, ""), induce(t, input, ""); !reflect.DeepEqual(got, want) || len(got.Assignments) != 6 {
		t.Errorf("got %v, want %v", got, want)
	}

	_, err = defaultEngine(t).Induce(t.Context(), evoke.Corpus{Shards: set}, by("masked"), evoke.Output{})
	testkit.MustFail(t, err, "the shards do not match")
	_, err = shard.Open(last, writeShard(t, ofTexts(t, "It snowed.", longDocument()), shard.Share{Index: 0, Of: 3}))
	testkit.MustFail(t, err, "their input differs")
}

func TestAnInterruptedRunGoesOnFromWhereItWas(t *testing.T) {
	input, dir := ofTexts(t, longDocument()), t.TempDir()
	output := evoke.Output{Path: filepath.Join(dir, "a.evoke")}
	before := tokensOnceLoaded(t)
	want := induce(t, input, "verb")
	whole := tokensRun.Load() - before

	ctx, interrupt := context.WithCancel(t.Context())
	options := by("verb")
	options.Progress = func(string, int64, int64) { interrupt() }
	_, err := defaultEngine(t).Induce(ctx, input, options, output)
	if _, absent := os.Stat(output.Path); !errors.Is(err, context.Canceled) || absent == nil {
		t.Fatalf("the run ended with %v, and its output with %v", err, absent)
	}

	induce(t, ofTexts(t, "Wait."), "verb") // for the batches that were under way
	before = tokensRun.Load()
	got, err := defaultEngine(t).Induce(t.Context(), input, by("verb"), output)
	files, _ := os.ReadDir(dir)
	if ran := tokensRun.Load() - before; err != nil || !reflect.DeepEqual(got, want) || ran >= whole || len(files) != 1 {
		t.Errorf("%d of %d tokens ran again, for %v, %v, and left %v", ran, whole, got, err, files)
	}
}

func TestTooManyTargetsForAMethodAreRefusedBeforeAnyIsEmbedded(t *testing.T) {
	before := tokensOnceLoaded(t)
	input := ofTargets(t, slices.Repeat([]evoke.Target{marked("|Go|")}, evoke.MaxServedPoints+1)...)
	_, err := defaultEngine(t).Induce(t.Context(), input, by("one-step-ward"), evoke.Output{})
	if testkit.MustFail(t, err, "takes at most 20000"); tokensRun.Load() != before {
		t.Error("the model ran")
	}
}
