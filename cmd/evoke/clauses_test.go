package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func file(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	testkit.Must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func expectOutput(t *testing.T, want, stdin string, args ...string) {
	t.Helper()
	if got, _, err := run(t, stdin, args...); got != want || err != nil {
		t.Errorf("%v: %v\n got %s\nwant %s", args, err, got, want)
	}
}

func TestPENMANHasAGraphForEachSentenceWithRelations(t *testing.T) {
	const want = "# ::id stdin:7\n# ::snt We left because it rained.\n(l / leave\n    :ARG1-of (c / cause-01\n        :ARG0 (r / rain)))\n\n"
	expectOutput(t, want, "Hello. We left\nbecause it rained.", "analyze", "-", "--format", "penman")
}

func TestMatchKeepsTheTreesOfCoNLLU(t *testing.T) {
	patterns := file(t, "p.json", `[{"RIGHT_ID":"x","RIGHT_ATTRS":{"POS":"X"}},{"LEFT_ID":"x","REL_OP":">","RIGHT_ID":"y","RIGHT_ATTRS":{},"OP":"?"}]`)
	const want = `{"id":0,"pattern":0,"sentence":0,"start":0,"end":2,"nodes":{"x":` +
		`{"start":0,"end":2,"form":"Go","lemma":"g","upos":"X","xpos":"","feats":"","head":0,"deprel":"root"}}}` + "\n"
	expectOutput(t, want, "1\tGo\tg\tX\t_\t_\t0\troot\t_\t_\n", "match", "--patterns", patterns, "-")
}

const mined = `{"id":"a.1:18","text":"We left unless it rained .","connective":"unless","main":[[0,7]],"subordinate":[[15,24]],"sense":"COND"}` + "\n"

func TestMinedClausesAreScored(t *testing.T) {
	expectOutput(t, mined, `{"id":"a.1","text":"We left unless it rained . I wonder if he knows. Go when it stops."}`, "mine", "silver", "-")
	const entry = "# a release\n\n# ::id a.1 ::date 2020\n# ::tok We left unless it rained .\n(l / leave-11~e.1\n  :condition (r / rain-01~e.4))\n"
	expectOutput(t, mined, entry, "mine", "gold", "-")
	_, _, err := run(t, strings.Replace(entry, "::tok", "::snt", 1), "mine", "gold", "-")
	testkit.MustFail(t, err, `from line 5 has no "# ::tok" line`)

	const scores = `          clauses precision recall    F1
COND            1      50.0  100.0  66.7
TIME            1       0.0    0.0   0.0
macro           2      25.0   50.0  33.3
micro           2      50.0   50.0  50.0
accuracy 50.0; of the 0 with an ambiguous connective, 0.0
`
	for _, raw := range []string{"--raw=false", "--raw"} {
		expectOutput(t, scores, mined+strings.Replace(mined, "COND", "time", 1), "eval", "senses", "-", raw)
	}
}

func TestALexiconsMistakeNamesItsFileAndLine(t *testing.T) {
	_, _, err := run(t, "Go.", "analyze", "-", "--lexicon", file(t, "mine.yaml", "constructions:\n  - nme: x\n"))
	testkit.MustFail(t, err, "mine.yaml: line 2: field nme is not known")
}
