package evoke_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/bert"
)

// framesOf has "-" for a target that fits none. It also holds the analysis of each text to the same frames.
func framesOf(t *testing.T, engine *evoke.Engine, path string, texts ...string) (names []string) {
	t.Helper()
	assigner, err := inventory.LoadAssigner(path)
	testkit.Must(t, err)
	for _, text := range texts {
		target := marked(text)
		assigned, err := engine.Assign(t.Context(), []evoke.Target{target}, assigner)
		testkit.Must(t, err)
		analyses, err := engine.Analyze(t.Context(), []string{target.Text}, evoke.Include{Frames: assigner})
		testkit.Must(t, err)
		if verb := analyses[0].Sentences[0].Verbs[0]; !reflect.DeepEqual(verb.Frame, assigned[0].Frame) {
			t.Errorf("%s: the analysis has %+v, and the assignment %+v", text, verb, assigned[0])
		}
		if names = append(names, "-"); assigned[0].Frame != nil {
			names[len(names)-1] = *assigned[0].Frame
		}
	}
	return names
}

func TestTheBuiltInInventoryNamesFrames(t *testing.T) {
	got := framesOf(t, defaultEngine(t), inventory.BuiltIn,
		"She |bought| a bike.", "He |ran| across the field.", "She |runs| a large company.", "They |moseyed| along the beach.")
	if want := []string{"Commerce_buy", "Self_motion", "Leadership", "Self_motion"}; !slices.Equal(got, want) { // FrameNet has no example of the last verb
		t.Errorf("got %q", got)
	}
}

func openInventory(t *testing.T, path string) *inventory.Inventory {
	t.Helper()
	inv, err := inventory.Open(path)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, inv.Close()) })
	return inv
}

func TestAnInducedInventoryIsDescribedAppliedAndExtended(t *testing.T) {
	engine, path := defaultEngine(t), filepath.Join(t.TempDir(), "a.evoke")
	_, err := engine.Induce(t.Context(), ofTexts(t, "It rained. Zoë bought a bike from Tom. Zoë purchased a bike from a dealer."), by(""), evoke.Output{Path: path})
	testkit.Must(t, err)
	inv := openInventory(t, path)
	d, err := inv.Show(corpus.NewID("1"), inventory.Page{Limit: 1})
	testkit.Must(t, err)
	if e := d.Examples[0]; d.Name != "buy/purchase" || d.FrameNet != "Commerce_buy" || e.Text != "Zoë bought a bike from Tom." || e.Offset+e.Start != 15 ||
		!reflect.DeepEqual([][]inventory.Count{d.Subjects, d.Objects, d.Prepositions}, [][]inventory.Count{{{Word: "Zoë", Count: 2}}, {{Word: "bike", Count: 2}}, {{Word: "from", Count: 2}}}) {
		t.Errorf("got %+v", d)
	}

	later := []string{"We |buy| our bread there.", "He |whispered| her name."}
	if got := framesOf(t, engine, path, later...); !slices.Equal(got, []string{"buy/purchase", "-"}) {
		t.Errorf("got %q", got)
	}
	more := ofTexts(t, "They bought a house. She whispered a word.")
	change, err := engine.AddToInventory(t.Context(), inv, more, nil)
	if got := framesOf(t, engine, path, later...); err != nil || len(change.Frames) != 1 || !slices.Equal(got, []string{"buy/purchase", "whisper"}) {
		t.Errorf("got %q after %v, %v", got, change, err)
	}
	_, err = engine.AddToInventory(t.Context(), inv, more, nil)
	testkit.MustFail(t, err, "none is new")
	if left, _ := filepath.Glob(path + "?*"); left != nil {
		t.Errorf("left behind: %v", left)
	}
}

func TestAnInventoryOfAnotherModelIsRefusedUntilItIsReembedded(t *testing.T) {
	tiny, path := sharedEngine(t, "testdata/tiny-bert", bert.FP32), filepath.Join(t.TempDir(), "a.evoke")
	read := labelled(t)
	testkit.Must(t, tiny.BuildInventory(t.Context(), ofEntries(t, read), nil, evoke.Output{Path: path}))
	inv := openInventory(t, path)
	_, err := inv.Correct(inventory.Move{Example: corpus.NewID("1"), To: corpus.NewID("Mine"), New: true})
	testkit.Must(t, err)
	first := read[0].Target
	moved := first.Text[:first.Start] + "|" + first.Text[first.Start:first.End] + "|" + first.Text[first.End:]
	if got := framesOf(t, tiny, path, moved); got[0] != "Mine" {
		t.Errorf("its own model gave %q", got)
	}

	assigner, err := inv.Assigner(nil)
	testkit.Must(t, err)
	for _, other := range []*evoke.Engine{defaultEngine(t), sharedEngine(t, "testdata/tiny-roberta", bert.FP32)} {
		_, assignErr := other.Assign(t.Context(), []evoke.Target{first}, assigner)
		_, analyzeErr := other.Analyze(t.Context(), []string{"We ran."}, evoke.Include{Frames: assigner})
		_, addErr := other.AddToInventory(t.Context(), inv, ofTargets(t, first), nil)
		for _, err := range []error{assignErr, analyzeErr, addErr} {
			testkit.MustFail(t, err, "evoke frames reembed")
		}
	}

	testkit.Must(t, defaultEngine(t).Reembed(t.Context(), inv, nil))
	if got := framesOf(t, defaultEngine(t), path, moved); got[0] != "Mine" {
		t.Errorf("after reembedding it gave %q", got)
	}
	_, err = inv.Undo()
	if got := framesOf(t, defaultEngine(t), path, moved); err != nil || got[0] != read[0].Label {
		t.Errorf("after undoing it gave %q, %v", got, err)
	}
}

func TestAConflictKeepsWhatWasEmbedded(t *testing.T) {
	engine, path := defaultEngine(t), filepath.Join(t.TempDir(), "a.evoke")
	input, options := ofTexts(t, "It rained."), by("")
	_, err := engine.Induce(t.Context(), input, options, evoke.Output{Path: path})
	testkit.Must(t, err)
	inv := openInventory(t, path)
	err = engine.Reembed(t.Context(), inv, func(step string, _, _ int64) {
		if step == "writing" { // someone else adds an example meanwhile
			other := filepath.Join(t.TempDir(), "b.shard")
			testkit.Must(t, engine.WriteShard(t.Context(), ofTexts(t, "We sang."), shard.Whole, options, evoke.Output{Path: other}))
			set, err := shard.Open(other)
			testkit.Must(t, err)
			defer set.Close()
			_, err = engine.AddToInventory(t.Context(), openInventory(t, path), evoke.Corpus{Shards: set}, nil)
			testkit.Must(t, err)
		}
	})
	testkit.MustFail(t, err, "reembed it again")
	_, err = os.Stat(path + shard.DraftSuffix)
	testkit.Must(t, err)
}
