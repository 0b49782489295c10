package amr

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

const aligned = `(s / sell-01~e.2,3 :polarity~e.1 -~e.1
	:ARG0 (p / person :name (n / name :op1 "Jo (\"J\")"~e.0))
	:ARG1-of (w/want-01 :ARG0 p))`

func TestParseKeepsConstantsAndAlignments(t *testing.T) {
	graph, err := Parse(aligned)
	testkit.Must(t, err)
	const want = `(s / sell-01 :polarity - :ARG0 (p / person :name (n / name :op1 "Jo (\"J\")")) :ARG1-of (w / want-01 :ARG0 p))`
	if graph.String() != want || !slices.Equal(graph.Tokens, []int{2, 3}) {
		t.Errorf("got %s, aligned to %v", graph, graph.Tokens)
	}
}

func TestBadGraphsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "must start with (",
		"(a / b":                      "expected a role or )",
		"(a / b :c)":                  "expected a value",
		`(a / b :c "d)`:               "expected a value",
		"(a / b) (c / d)":             "expected the end",
		strings.Repeat("(a :b ", 300): "nested more than",
	} {
		_, err := Parse(text)
		testkit.MustFail(t, err, want)
	}
}

func TestAnyTextMakesAValidEntry(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("a #:()/\"~\n\u2028"))))
	rapid.Check(t, func(t *rapid.T) {
		graph := &Node{Concept: ConceptOf(text.Draw(t, "V1")), Edges: []Edge{{"time", &Node{Concept: ConceptOf(text.Draw(t, "V2"))}}}}
		graph.NameVariables()
		lines := strings.SplitN(Entry{ID: text.Draw(t, "id"), Sentence: text.Draw(t, "sentence"), Graph: graph}.String(), "\n", 3)
		again, err := Parse(lines[2])
		if err != nil || again.String() != graph.String() || graph.Name == graph.Edges[0].To.Name || strings.Count(lines[0]+" "+lines[1], "::") != 2 {
			t.Fatalf("%q: %v", lines, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(aligned)
	f.Fuzz(func(t *testing.T, text string) {
		graph, err := Parse(text)
		if err != nil || len(graph.Edges) == 0 {
			return
		}
		if again, err := Parse(graph.Format(" ")); err != nil || again.String() != graph.String() {
			t.Fatalf("%s is read back as %v, %v", graph, again, err)
		}
	})
}
