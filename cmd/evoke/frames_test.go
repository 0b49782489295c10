package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/npy"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

// inNewFolder returns a function that runs a command there, with the tiny encoder, and returns its output.
func inNewFolder(t *testing.T) func(command string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	return func(command string) (string, error) {
		t.Helper()
		stdout, _, err := run(t, "", strings.Fields(strings.NewReplacer("@", dir+string(filepath.Separator), "TARGETS", targets).Replace(command))...)
		return stdout, err
	}
}

func TestAnInventoryFromTheCommandLine(t *testing.T) {
	evoke := inNewFolder(t)
	for _, step := range [][2]string{
		{"frames build TARGETS -o @a", ""},
		{"frames list @a --lemma buy", "ID  SIZE  NAME          FRAMENET  VERBS\n1   6     Commerce_buy            buy 3, purchase 3\n"},
		{"frames rename @a Commerce_buy Buying", "renamed Commerce_buy to Buying\n"},
		{"frames define @a 1 Paying.", "defined Buying\n"},
		{"frames split @a Buying purchase", "split purchase from Buying\n"},
		{"frames merge @a 1 purchase --name Both", "merged Buying, purchase as Both\n"},
		{"frames move @a --lemma purchase --to Formal --new", "moved purchase from Both to Formal\n"},
		{"frames move @a --example 1 --to Formal", "moved example 1, of buy, to Formal\n"},
		{"frames delete @a Formal", "deleted Formal\n"},
		{"frames undo @a", "undone: deleted Formal\n"},
		{"frames reembed @a", ""},
		{"frames history @a", "moved example 1, of buy, to Formal\n"},
		{"frames show @a Both", "definition  Paying.\nverbs       buy 2\n"},
		{"frames show @a Formal --lemma buy", " She [bought] "},
		{"frames strip @a -o @b", ""},
		{"assign TARGETS --inventory @b", `"lemma":"buy","frame":"Formal","frame_id":8,"score":1}`},
		{"frames export @a --format csv", "\n1,Both,,buy,"},
		{"frames list framenet --lemma purchase --json", `"name":"Commerce_buy"`},
	} {
		if got, err := evoke(step[0]); err != nil || !strings.Contains(got, step[1]) {
			t.Fatalf("%s: got %q, %v", step[0], got, err)
		}
	}
	for command, want := range map[string]string{
		"induce TARGETS -o @a":                    "--force replaces",
		"induce TARGETS -o TARGETS --force":       "not even --force",
		"induce TARGETS --assignments @a":         "would be overwritten",
		"induce TARGETS -o @c --assignments @./c": "the same file",
		"induce @a":                             "is an inventory, not a corpus",
		"analyze TARGETS @a":                    "name it with --inventory",
		"frames add @a TARGETS":                 "none is new",
		"frames list TARGETS":                   "is not an inventory",
		"frames list @absent":                   "no such file",
		"frames build TARGETS":                  "-o is missing",
		"embed TARGETS --shard 2/2 -o @c":       "must be I/N",
		"induce TARGETS --vectors TARGETS":      "is not a .npy",
		"induce TARGETS --word-vectors TARGETS": "only for the method anwar",
	} {
		_, err := evoke(command)
		testkit.MustFail(t, err, want)
	}
}

func TestFramesAndExamplesComeInTheOrderAskedFor(t *testing.T) {
	evoke := inNewFolder(t)
	_, err := evoke("frames build TARGETS -o @a")
	testkit.Must(t, err)
	for command, want := range map[string]string{
		"frames list @a --sort newest --json":         `^{"id":6,`,
		"frames list @a --near 3 --json":              `^{"id":3,`,
		"frames show @a 1 --sort source --examples 2": `\n1 +t1 .*\n2 +t2 `,
	} {
		if got, err := evoke(command); err != nil || !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: got %s, %v", command, got, err)
		}
	}
}

func TestShardsAndTheirFolderStandForTheText(t *testing.T) {
	evoke := inNewFolder(t)
	for _, command := range []string{"embed TARGETS --method verb-average --mask-layer 2 --shard 0/2 -o @0.shard", "embed TARGETS --method verb-average --mask-layer 2 --shard 1/2 -o @1"} {
		_, err := evoke(command)
		testkit.Must(t, err)
	}
	want, err := evoke("induce TARGETS --method verb-average --mask-layer 2")
	testkit.Must(t, err)
	for _, command := range []string{"induce @1 @0.shard", "induce @"} {
		if got, err := evoke(command); got != want || err != nil {
			t.Errorf("%s: got %s, %v", command, got, err)
		}
	}
	_, err = evoke("induce @1")
	testkit.MustFail(t, err, "shard 0/2 is missing")
	_, err = evoke("induce @1 TARGETS")
	testkit.MustFail(t, err, "targets.jsonl: is not a shard")
}

func TestExportedVectorsServeAsRibeirosOwn(t *testing.T) {
	evoke, path := inNewFolder(t), filepath.Join(t.TempDir(), "a.npy")
	content, err := evoke("vectors TARGETS --kind word --targets @rows.jsonl")
	testkit.Must(t, err)
	if matrix, err := npy.Read(bytes.NewReader([]byte(content))); err != nil || len(matrix) != 24 {
		t.Fatalf("got %d rows, %v", len(matrix), err)
	}
	testkit.Must(t, os.WriteFile(path, []byte(content), 0o600))
	want, _ := evoke("induce TARGETS --method ribeiro")
	if got, err := evoke("induce @rows.jsonl --method ribeiro --vectors " + path); got != want || err != nil {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
	_, err = evoke("induce TARGETS TARGETS --method ribeiro --vectors " + path)
	testkit.MustFail(t, err, "are 24, and the targets are 48")
}

func TestTunePrintsFlagsThatInduceTakes(t *testing.T) {
	evoke := inNewFolder(t)
	for _, method := range []string{"masked", "one-step-ward", "anwar", "verb"} {
		flags, log, err := run(t, "", "tune", targets, "--method", method)
		testkit.Must(t, err)
		scores, err := evoke("eval frames TARGETS " + flags)
		if promised := strings.Fields(log); err != nil || !strings.HasSuffix(scores, " "+promised[len(promised)-1]+"\n") {
			t.Errorf("%s promised %s and gave %s, %v", flags, log, scores, err)
		}
	}
}

func TestAnalyzeAsCSV(t *testing.T) {
	got, _, err := run(t, "It is late. - She bought it because they paid.", "analyze", "-", "--format", "csv")
	rows := strings.Split(got, "\n")
	if err != nil || len(rows) != 4 || !strings.HasPrefix(rows[1], "stdin:18,stdin,18,'- She bought it because they paid.,7,13,buy,Commerce_buy,") ||
		!strings.HasSuffix(rows[2], ",because,CAUSE") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAConcordanceHidesHardWrapping(t *testing.T) {
	var e inventory.Example
	e.Text, e.Start, e.End = strings.Repeat("é", 50)+" we\r\n  ran\r\nhome"+strings.Repeat("é", 50), 57, 60
	if got, want := concordanceLine(e), strings.Repeat("é", 41)+" we [ran] home"+strings.Repeat("é", 40); got != want {
		t.Errorf("got %q", got)
	}
}

func TestTunePrintsALargeSeedExactly(t *testing.T) {
	expectOutput(t, "--method verb --seed 18446744073709551615\n", "", "tune", targets, "--method", "verb", "--seed", "18446744073709551615")
}
