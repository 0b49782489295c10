package inventory

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestExamplesComeInProportionToTheirVerbs(t *testing.T) {
	inv := createSample(t)
	d, err := inv.Show(ref("Getting"), Page{Limit: 100})
	testkit.Must(t, err)
	var lemmas []string
	for _, e := range d.Examples {
		lemmas = append(lemmas, e.Lemma)
	}
	if got := strings.Join(lemmas, " "); got != "get get acquire get get acquire get get acquire" || d.Examples[0].Typicality < d.Examples[1].Typicality {
		t.Errorf("got %+v", d.Examples)
	}
	page, err := inv.Show(ref("Getting"), Page{Lemma: "acquire", Offset: 1, Limit: 1})
	if err != nil || !slices.Equal(page.Examples, d.Examples[5:6]) || page.Subjects[0] != (Count{"Zoë", 3}) || d.Prepositions[0] != (Count{"for", 9}) {
		t.Errorf("got %+v, %v", page, err)
	}
}

func TestFilters(t *testing.T) {
	inv := createSample(t)
	for filter, want := range map[Filter]int{{Lemma: "GET"}: 2, {Lemma: "ge"}: 0, {Search: "QUIR"}: 1, {Search: "ing"}: 3, {Search: "%"}: 0} {
		if got, err := inv.Frames(filter); err != nil || len(got) != want {
			t.Errorf("%+v: got %v, %v", filter, got, err)
		}
	}
}

func exportOf(t *testing.T, inv *Inventory, format string) []byte {
	t.Helper()
	var out bytes.Buffer
	testkit.Must(t, inv.Export(t.Context(), &out, ExportOptions{Format: format}))
	return out.Bytes()
}

func TestJSONHasEveryExampleOnAMapThatKeepsFramesApart(t *testing.T) {
	var got struct {
		Frames []struct {
			Size int
			Point
			Examples []Point
		}
	}
	testkit.Must(t, json.Unmarshal(exportOf(t, createSample(t), "json"), &got))
	for i, f := range got.Frames {
		for _, e := range f.Examples {
			other := got.Frames[(i+1)%3]
			if len(f.Examples) != f.Size || math.Hypot(e.X-f.X, e.Y-f.Y) >= math.Hypot(e.X-other.X, e.Y-other.Y) {
				t.Fatalf("got %+v", got)
			}
		}
	}
	if len(got.Frames) != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestCSVHasNoFormulaAndReadsBackAsTargets(t *testing.T) {
	examples := uses("run", "=SUM(1)", 0, 1)
	examples[0].Text = "-\"\n,run"
	inv := create(t, filepath.Join(t.TempDir(), "a"), examples)
	defer inv.Close()
	for _, format := range []string{"csv", "units-csv"} {
		rows, err := csv.NewReader(bytes.NewReader(exportOf(t, inv, format))).ReadAll()
		if err != nil || len(rows) != 2 || rows[1][1] != "'=SUM(1)" {
			t.Errorf("%s: got %q, %v", format, rows, err)
		}
	}
	read, err := corpus.Reader{Stdin: bytes.NewReader(exportOf(t, inv, "csv"))}.ReadTargets("-")
	testkit.Must(t, err)
	if target := read[0]; target.Text[0] != '\'' || target.Text[target.Start:target.End] != "run" {
		t.Errorf("got %+v", target)
	}
}

func TestAnInventoryWithNoFramesExports(t *testing.T) {
	inv := create(t, filepath.Join(t.TempDir(), "a"), nil)
	defer inv.Close()
	for format, end := range map[string]string{"json": `"frames":[]}`, "csv": ",x,y", "units-csv": ",prepositions"} {
		if got := exportOf(t, inv, format); !bytes.HasSuffix(got, []byte(end+"\n")) || frameOf(t, inv, "get", along(0, 0)) != "-" {
			t.Errorf("%s: got %s", format, got)
		}
	}
}

func TestAStrippedCopyAssignsAlikeAndHasNoSentence(t *testing.T) {
	inv, path := createSample(t), filepath.Join(t.TempDir(), "b")
	_, err := inv.Correct(Delete{refs("2")})
	testkit.Must(t, err)
	testkit.Must(t, inv.Strip(path, false))
	testkit.Must(t, Use(path, func(stripped *Inventory) error {
		for _, e := range sample() {
			if got, want := frameOf(t, stripped, e.Lemma, e.Frame.Floats()), frameOf(t, inv, e.Lemma, e.Frame.Floats()); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		content, _ := os.ReadFile(path)
		if bytes.Contains(content, []byte("Zoë")) || !bytes.Contains(exportOf(t, stripped, "units-csv"), []byte("acquire,3")) {
			t.Error("the copy has a sentence, or lacks a verb")
		}
		_, _, err := stripped.Targets()
		testkit.MustFail(t, err, "stripped of its examples")
		return nil
	}))
	testkit.MustFail(t, inv.Strip(inv.path, true), "the inventory itself")
}

func TestNothingIsOverwrittenUnasked(t *testing.T) {
	inv, notes := createSample(t), filepath.Join(t.TempDir(), "notes.txt")
	testkit.Must(t, os.WriteFile(notes, []byte("mine"), 0o600))
	testkit.MustFail(t, CheckFree(inv.path, false), "--force replaces")
	testkit.MustFail(t, inv.Strip(notes, true), "not even --force")
	if content, _ := os.ReadFile(notes); string(content) != "mine" {
		t.Errorf("the file has %q", content)
	}
}

func TestFilesThatCannotBeReadSayWhy(t *testing.T) {
	inv := createSample(t)
	whole, err := os.ReadFile(inv.path)
	testkit.Must(t, err)
	later := slices.Clone(whole)
	later[63] = 2 // user_version
	for content, want := range map[string]string{
		"": "is not an inventory", strings.Repeat("text ", 100): "is not an inventory",
		string(whole[:len(whole)/2]): "cut off or damaged", string(later): "has format 2",
	} {
		path := filepath.Join(t.TempDir(), "a")
		testkit.Must(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := LoadAssigner(path)
		testkit.MustFail(t, err, want)
	}
}

func TestTheBuiltInInventoryIsReadOnlyAndItsOwnNearest(t *testing.T) {
	testkit.Must(t, Use(BuiltIn, func(inv *Inventory) error {
		all, err := inv.Frames(Filter{})
		size := 0
		for _, f := range all {
			if size += f.Size; f.FrameNet != f.Name {
				t.Errorf("%s is nearest to %q", f.Name, f.FrameNet)
			}
		}
		if s, _ := inv.Summary(); size != 82_610 || s.Examples != 0 {
			t.Errorf("it is made of %d examples, and holds %d", size, s.Examples)
		}
		_, refusal := inv.Correct(Delete{refs("1")})
		testkit.MustFail(t, refusal, "read-only")
		return err
	}))
}

// testdata/format1.evoke was written when that format was new, from sample and the two corrections below.
func TestFormat1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	fresh := createSample(t)
	for _, c := range []Correction{Move{Example: ref("1"), To: ref("Mine"), New: true}, Merge{Frames: refs("2", "3")}} {
		_, err := fresh.Correct(c)
		testkit.Must(t, err)
	}
	testkit.Must(t, Use(filepath.Join(dir, "format1.evoke"), func(stored *Inventory) error {
		for range 2 {
			if got, want := exportOf(t, stored, "csv"), exportOf(t, fresh, "csv"); !bytes.Equal(got, want) || state(t, stored) != state(t, fresh) {
				t.Errorf("got %s, want %s", got, want)
			}
			for _, inv := range []*Inventory{stored, fresh} {
				_, err := inv.Undo()
				testkit.Must(t, err)
			}
		}
		return nil
	}))
}

func TestADamagedHeaderIsCalledSo(t *testing.T) {
	for _, damage := range []string{`UPDATE inventory SET space = '{'`, `DELETE FROM inventory`} {
		inv := createSample(t)
		_, err := inv.db.Exec(damage)
		testkit.Must(t, err)
		_, err = inv.Summary()
		testkit.MustFail(t, err, "cut off or damaged")
	}
}
