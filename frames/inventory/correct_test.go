package inventory

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestCorrectionsTakeEffectOnAssignment(t *testing.T) {
	firstGet := sample()[0].Frame.Floats()
	for _, c := range []struct {
		correction Correction
		listing    string
		frames     string // of the first example, and of new uses of get, acquire and an unseen verb
	}{
		{Rename{ref("1"), " Gain "}, "1 Gain [{get 6} {acquire 3}]; 2 Arriving [{get 4}]; 3 Singing [{sing 2}]; ", "Gain Gain Gain Singing"},
		{Merge{refs("Singing", "#1"), "Both"}, "3 Both [{get 6} {acquire 3} {sing 2}]; 2 Arriving [{get 4}]; ", "Both Both Both Both"},
		{Delete{refs("Singing", "Getting")}, "2 Arriving [{get 4}]; ", "- - - -"},
		{
			Split{Frame: ref("Getting"), Lemmas: []string{"Acquire"}},
			"1 Getting [{get 6}]; 2 Arriving [{get 4}]; 4 acquire [{acquire 3}]; 3 Singing [{sing 2}]; ", "Getting Getting acquire Singing",
		},
		{Move{Lemma: "acquire", To: ref("Singing")}, "1 Getting [{get 6}]; 3 Singing [{acquire 3} {sing 2}]; 2 Arriving [{get 4}]; ", "Getting Getting Singing Singing"},
		{Move{Example: ref("1"), To: ref("2")}, "1 Getting [{get 5} {acquire 3}]; 2 Arriving [{get 5}]; 3 Singing [{sing 2}]; ", "Arriving Getting Getting Singing"},
		{
			Move{Example: ref("doc:2024"), To: ref("Own"), New: true},
			"1 Getting [{get 6} {acquire 3}]; 2 Arriving [{get 4}]; 3 Singing [{sing 1}]; 4 Own [{sing 1}]; ", "Getting Getting Getting Singing",
		},
	} {
		inv := createSample(t)
		_, err := inv.Correct(c.correction)
		testkit.Must(t, err)
		axis := []float32{1, 0, 0, 0, 0, 0, 0, 0}
		got := strings.Join([]string{frameOf(t, inv, "get", firstGet), frameOf(t, inv, "get", axis), frameOf(t, inv, "acquire", axis), frameOf(t, inv, "chant", along(2, 400))}, " ")
		if listing(t, inv) != c.listing || got != c.frames {
			t.Errorf("%+v gave %s and %s", c.correction, listing(t, inv), got)
		}
	}
}

func TestSplitFindsWhatWasMerged(t *testing.T) {
	inv := createSample(t)
	_, mergeErr := inv.Correct(Merge{Frames: refs("1", "2")})
	_, splitErr := inv.Correct(Split{Frame: ref("1"), Name: "Back"})
	if got := listing(t, inv); errors.Join(mergeErr, splitErr) != nil || got != "1 Getting [{get 6} {acquire 3}]; 4 Back [{get 4}]; 3 Singing [{sing 2}]; " {
		t.Errorf("got %s, %v, %v", got, mergeErr, splitErr)
	}

	one := create(t, filepath.Join(t.TempDir(), "b"), slices.Concat(uses("run", "Run", 0, 20), uses("run", "Run", 3, 2), uses("ran", "Run", 0, 1)))
	defer one.Close()
	_, err := one.Correct(Split{Frame: ref("Run")})
	if got := listing(t, one); err != nil || got != "1 Run [{run 20} {ran 1}]; 2 run [{run 2}]; " || frameOf(t, one, "run", along(3, 9)) != "run" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestALabelThatIsANumberIsNeverTakenForAnotherFrame(t *testing.T) {
	inv := create(t, filepath.Join(t.TempDir(), "a"), append(uses("get", "2", 0, 2), uses("sing", "7", 1, 1)...))
	defer inv.Close()
	_, err := inv.Show(ref("2"), Page{})
	testkit.MustFail(t, err, "write #1 or #2")
	for ref, want := range map[Ref]string{ref("#2"): "7", Ref{}.Or(2): "7", ref("7"): "7", ref("1"): "2"} {
		if got, err := inv.Show(ref, Page{}); err != nil || got.Name != want {
			t.Errorf("%v: got %q, %v", ref, got.Name, err)
		}
	}
}

func TestMergeKeepsEveryDefinition(t *testing.T) {
	inv := createSample(t)
	for _, c := range []Correction{Define{ref("1"), new("One.")}, Define{ref("3"), new("Three.")}, Merge{Frames: refs("2", "1", "3")}} {
		_, err := inv.Correct(c)
		testkit.Must(t, err)
	}
	if d, err := inv.Show(ref("2"), Page{}); err != nil || d.Definition != "One.\n\nThree." {
		t.Errorf("got %q, %v", d.Definition, err)
	}
}

func TestBadCorrectionsSayWhyAndChangeNothing(t *testing.T) {
	inv := createSample(t)
	before := state(t, inv)
	for want, c := range map[string]Correction{
		`frame: no frame is "9"`:        Rename{ref("9"), "a"},
		"frame 2 is already called":     Rename{ref("1"), "Arriving"},
		"name: cannot be a number":      Rename{ref("1"), "2"},
		"name: must be one line":        Rename{ref("1"), "a\nb"},
		"name: is missing":              Rename{ref("1"), " "},
		"definition: is missing":        Define{Frame: ref("1")},
		`has "Getting" twice`:           Merge{Frames: refs("1", "Getting")},
		"frame 3 is already called":     Merge{refs("1", "2"), "Singing"},
		`frames: no frame is "x"`:       Delete{refs("1", "x")},
		"one part would be empty":       Split{Frame: ref("1"), Lemmas: []string{"get", "acquire"}},
		`Getting has no verb "sing"`:    Split{Frame: ref("1"), Lemmas: []string{"sing"}},
		"from: is needed":               Move{Lemma: "get", To: ref("3")},
		"it is in Singing already":      Move{Lemma: "sing", To: ref("3")},
		`to: no frame is "Typo"`:        Move{Lemma: "sing", To: ref("Typo")},
		`no example is "99"`:            Move{Example: ref("99"), To: ref("3")},
		"both have the target id":       Move{Example: ref("doc:4"), To: ref("3")},
		"lemma: is missing, and so is":  Move{To: ref("3")},
		"example: cannot be given with": Move{Example: ref("1"), Lemma: "get", To: ref("3")},
	} {
		_, err := inv.Correct(c)
		testkit.MustFail(t, err, want)
	}
	_, err := inv.Undo()
	if testkit.MustFail(t, err, "no correction to undo"); state(t, inv) != before {
		t.Errorf("got %s", state(t, inv))
	}
}

func TestAddJoinsWhatFitsAndMakesFramesOfTheRest(t *testing.T) {
	inv := createSample(t)
	more := append(uses("get", "", 0, 8), uses("obtain", "", 0, 1)...) // six of which are there
	testkit.Must(t, add(t, inv, append(append(more, uses("fly", "", 5, 2)...), uses("hum", "Singing", 6, 1)...)))
	if got := listing(t, inv); got != "1 Getting [{get 8} {acquire 3} {obtain 1}]; 2 Arriving [{get 4}]; 3 Singing [{sing 2} {hum 1}]; 4 fly [{fly 2}]; " {
		t.Errorf("got %s", got)
	}
}

func anyChange(t *rapid.T, inv *Inventory) error {
	frame := rapid.Map(rapid.IntRange(1, 6), func(id int) Ref { return ref(strconv.Itoa(id)) })
	name, lemma := rapid.SampledFrom([]string{"", "Getting", "A", "B", "get"}), rapid.SampledFrom([]string{"get", "acquire", "sing", "fly"})
	var c Correction
	switch rapid.IntRange(0, 8).Draw(t, "kind") {
	case 0:
		c = Rename{frame.Draw(t, "frame"), name.Draw(t, "name")}
	case 1:
		c = Define{frame.Draw(t, "frame"), new(name.Draw(t, "definition"))}
	case 2:
		c = Merge{rapid.SliceOfN(frame, 2, 3).Draw(t, "frames"), name.Draw(t, "name")}
	case 3:
		c = Delete{[]Ref{frame.Draw(t, "frame")}}
	case 4:
		c = Split{frame.Draw(t, "frame"), rapid.SliceOfN(lemma, 0, 1).Draw(t, "lemmas"), name.Draw(t, "name")}
	case 5:
		c = Move{From: frame.Draw(t, "from"), Lemma: lemma.Draw(t, "lemma"), To: frame.Draw(t, "to")}
	case 6:
		c = Move{Example: ref(strconv.Itoa(rapid.IntRange(1, 20).Draw(t, "example"))), To: frame.Draw(t, "to")}
	case 7:
		c = Move{Example: ref(strconv.Itoa(rapid.IntRange(1, 3).Draw(t, "example"))), To: ref(name.Draw(t, "to")), New: true}
	default:
		return add(t, inv, uses(lemma.Draw(t, "lemma"), name.Draw(t, "label"), rapid.IntRange(0, 4).Draw(t, "axis"), rapid.IntRange(1, 8).Draw(t, "count")))
	}
	_, err := inv.Correct(c)
	return err
}

func TestAnyChangesCombineAndAreUndoneInTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	rapid.Check(t, func(t *rapid.T) {
		inv := create(t, path, sample())
		defer inv.Close()
		_, err := inv.db.Exec(`PRAGMA synchronous = OFF`)
		testkit.Must(t, err)
		states := []string{state(t, inv)}
		undo := func() {
			_, err := inv.Undo()
			if states = states[:len(states)-1]; err != nil || state(t, inv) != states[len(states)-1] {
				t.Fatalf("undoing gave %v and\n%s, not\n%s", err, state(t, inv), states[len(states)-1])
			}
		}
		for range rapid.IntRange(1, 15).Draw(t, "changes") {
			err := anyChange(t, inv)
			if _, refused := errors.AsType[*fault.Error](err); err == nil {
				states = append(states, state(t, inv))
			} else if !refused || state(t, inv) != states[len(states)-1] {
				t.Fatalf("%v left %s", err, state(t, inv))
			}
			if len(states) > 1 && rapid.IntRange(0, 5).Draw(t, "undo") == 5 {
				undo()
			}
		}
		for len(states) > 1 {
			undo()
		}
	})
}

func TestWritersWaitForEachOther(t *testing.T) {
	inv := createSample(t)
	var writers errgroup.Group
	for i := range 8 {
		writers.Go(func() error {
			return Use(inv.path, func(inv *Inventory) error {
				_, err := inv.Correct(Move{Example: ref(strconv.Itoa(i + 1)), To: ref("Singing")})
				return errors.Join(err, add(t, inv, uses("hum"+strconv.Itoa(i), "Arriving", 4, 1)))
			})
		})
	}
	testkit.Must(t, writers.Wait())
	if history, err := inv.History(); err != nil || len(history) != 16 || state(t, inv) == "" {
		t.Errorf("got %v, %v", history, err)
	}
}

// The test starts itself as the writer, which prints the number of each correction that it has made.
func TestAKillLosesNoAcknowledgedCorrection(t *testing.T) {
	const variable = "EVOKE_TEST_WRITER"
	if path := os.Getenv(variable); path != "" {
		testkit.Must(t, Use(path, func(inv *Inventory) error {
			for {
				change, err := inv.Correct(Move{Example: ref("1"), To: ref(fmt.Sprint("n", rand.Int())), New: true})
				if err != nil {
					return err
				}
				fmt.Println(change.Number)
			}
		}))
	}
	inv := createSample(t)
	for kill := range 10 {
		writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), variable+"="+inv.path)
		out, err := writer.StdoutPipe()
		testkit.Must(t, errors.Join(err, writer.Start()))
		acknowledged := 0
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if acknowledged == 0 {
				time.AfterFunc(time.Duration(kill)*1300*time.Microsecond, func() { _ = writer.Process.Kill() })
			}
			acknowledged, err = strconv.Atoi(lines.Text())
			testkit.Must(t, err)
		}
		testkit.MustFail(t, writer.Wait(), "killed")
		state(t, inv)
		if s, err := inv.Summary(); err != nil || s.Corrections < acknowledged || s.Frames != 3+s.Corrections {
			t.Fatalf("%d corrections were acknowledged, and left %+v, %v", acknowledged, s, err)
		}
	}
}

func TestAMergeKeepsToTheLimitOnDefinitions(t *testing.T) {
	inv := createSample(t)
	for _, id := range []string{"1", "2"} {
		_, err := inv.Correct(Define{ref(id), new(strings.Repeat(id, MaxDefinition/2))})
		testkit.Must(t, err)
	}
	_, err := inv.Correct(Merge{Frames: refs("1", "2")})
	testkit.MustFail(t, err, "shorten one first")
}
