package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestMain(m *testing.M) { testkit.RunWithoutLeaks(m) }

var targets = testkit.Path("testdata", "targets.jsonl")

func run(t *testing.T, stdin string, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	t.Setenv("EVOKE_MODEL", testkit.Path("testdata", "tiny-bert"))
	t.Setenv("EVOKE_RUNTIME_DIR", testkit.RuntimeDir())
	t.Setenv("EVOKE_DEVICE", "cpu")
	var out, log bytes.Buffer
	cmd := newCommand()
	cmd.SetArgs(args)
	cmd.SetIn(strings.NewReader(stdin))
	cmd.SetOut(&out)
	cmd.SetErr(&log)
	err = cmd.ExecuteContext(t.Context())
	return out.String(), log.String(), err
}

func TestEvalOneFrameAVerb(t *testing.T) {
	// Ten verbs keep to one frame each. Four frames are split evenly between two verbs, which halves recall for 20 of 24 targets.
	const want = "24 targets in 10 frames (gold: 6)\nPu  100.0  iPu  58.3  PiF  73.7\nBcP 100.0  BcR  58.3  BcF  73.7\n"
	if got, _, err := run(t, "", "eval", "frames", targets, "--method", "verb"); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestInducedAssignmentsScoreAsTheRunDid(t *testing.T) {
	assignments := filepath.Join(t.TempDir(), "assignments.jsonl")
	frames, log, err := run(t, "", "induce", targets, "--assignments", assignments)
	testkit.Must(t, err)
	scores, _, err := run(t, "", "eval", "frames", targets, "--assignments", assignments)
	testkit.Must(t, err)
	if !strings.HasSuffix(log, "embedding: 100%\n"+scores) || !strings.Contains(scores, "BcF") || strings.Count(frames, `"t`) < 24 {
		t.Errorf("frames %s\nlog %s\nscores %s", frames, log, scores)
	}
	if again, _, _ := run(t, "", "induce", targets, "--workers", "1"); again != frames {
		t.Errorf("one worker gave other frames:\n%s", again)
	}
}

func TestInduceFromStandardInput(t *testing.T) {
	const row = `{"text":"We ran","start":3,"end":6,"lemma":"ran"}`
	for flag, want := range map[string]string{
		"--assignments=":  `{"id":1,"name":"ran","size":1,"lexical_units":[{"lemma":"ran","count":1}],"targets":[0]}` + "\n",
		"--assignments=-": `{"id":0,"frame":"ran"}` + "\n",
	} {
		if got, _, err := run(t, row, "induce", "-", flag); got != want || err != nil {
			t.Errorf("%s: got %q, %v", flag, got, err)
		}
	}
}

func TestConvertPrintsWhatWasRead(t *testing.T) {
	for table, want := range map[string]string{
		"body;year\nWe ran;2020\n":                    `{"id":0,"text":"We ran"}`,
		"id,body,start,end,frame\na,We ran,3,6,Run\n": `{"id":"a","text":"We ran","start":3,"end":6,"frame":"Run"}`,
	} {
		if got, _, err := run(t, table, "convert", "-", "--text-column", "body"); got != want+"\n" || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestAnalyzeWritesWhatCameBeforeABadRow(t *testing.T) {
	got, _, err := run(t, `{"id":"a","text":"A run."}`+"\n{}", "analyze", "-")
	testkit.MustFail(t, err, "standard input:2: text: is missing")
	if want := `{"id":"a","sentences":[{"start":0,"end":6,"verbs":[],"relations":[]}]}` + "\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestCoNLLUOutputScoresPerfectlyAgainstItself(t *testing.T) {
	trees, _, err := run(t, "I don't know. She's gone home.", "analyze", "-", "--format", "conllu")
	testkit.Must(t, err)
	scores, _, err := run(t, trees, "eval", "parse", "-")
	if err != nil || !strings.HasPrefix(scores, "10 words in 2 sentences") || strings.Count(scores, "100.00") != 8 {
		t.Errorf("%v\n%s%s", err, trees, scores)
	}
}

func TestFailuresSayWhyAndLoseNothing(t *testing.T) {
	const unlabelled = `{"text":"a b","start":0,"end":1,"lemma":"a"}` + "\n"
	const unreadable = unlabelled + `{"text":"a \u0007","start":2,"end":3,"lemma":"b"}`
	kept := filepath.Join(t.TempDir(), "kept.jsonl")
	testkit.Must(t, os.WriteFile(kept, []byte(unlabelled), 0o600))
	t.Setenv("CUDA_VISIBLE_DEVICES", "")
	for want, args := range map[string][]string{
		"is an input":                       {"induce", kept, "--assignments", kept},
		"standard input:2: start: with end": {"induce", "-", "--assignments", kept},
		"no such file":                      {"induce", kept, "--assignments", filepath.Join(t.TempDir(), "absent", "a.jsonl")},
		"method: must be one of":            {"induce", kept, "--method", "magic"},
		"kept.jsonl:1: frame: is missing":   {"eval", "frames", kept},
		"format: must be":                   {"analyze", kept, "--format", "xml"},
		"the folder has no file":            {"analyze", kept, t.TempDir()},
		"granularity: must be":              {"induce", kept, "--granularity", "0"},
		"unknown command":                   {"eval", "farms"},
		"CUDA is not usable":                {"serve", "--listen", "127.0.0.1:0", "--device", "cuda"},
		"neither a folder nor a hub id":     {"fetch", "--model", "./absent"},
	} {
		stdout, _, err := run(t, unreadable, args...)
		testkit.MustFail(t, err, want)
		if content, _ := os.ReadFile(kept); string(content) != unlabelled || stdout != "" {
			t.Fatalf("%v left %q and printed %q", args, content, stdout)
		}
	}
	t.Setenv("EVOKE_BATCH_TOKENS", "many")
	_, _, err := run(t, "", "version")
	testkit.MustFail(t, err, "EVOKE_BATCH_TOKENS")
}
