package clauses

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/syntax"
)

// tree reads words such as "rains/VERB/2/advcl", which stand a space apart.
func tree(words string) (s syntax.Sentence) {
	at := 0
	for word := range strings.FieldsSeq(words) {
		parts := strings.Split(word, "/")
		head, _ := strconv.Atoi(parts[2])
		s = append(s, syntax.Word{Start: at, End: at + len(parts[0]), Form: parts[0], Lemma: parts[0], UPOS: parts[1], Head: head, Label: parts[3]})
		at += len(parts[0]) + 1
	}
	return s
}

var evenIf = tree("We/PRON/7/nsubj ,/PUNCT/5/punct even/ADV/5/advmod if/SCONJ/5/mark tired/ADJ/7/advcl ,/PUNCT/5/punct walk/VERB/0/root ./PUNCT/7/punct")

func findOne(t *testing.T, l *Lexicon, s syntax.Sentence) Relation {
	t.Helper()
	found, err := l.Find(s)
	if err != nil || len(found) != 1 {
		t.Fatalf("got %v, %v", found, err)
	}
	return found[0]
}

func TestTheMostSpecificConstructionWinsInAnyOrder(t *testing.T) {
	l, err := ParseLexicon(BuiltInFile)
	testkit.Must(t, err)
	for range 2 {
		r := findOne(t, l, evenIf)
		if r.Name != "even if" || r.Pair(evenIf) != (Pair{"We walk", "even if", "tired"}) || !slices.Equal(Spans(evenIf, r.Main), []Span{{0, 2}, {21, 25}}) {
			t.Errorf("got %s: %+v", r.Name, r.Parts)
		}
		slices.Reverse(l.shapes)
		for _, s := range l.shapes {
			for _, uses := range s.uses {
				slices.Reverse(uses)
			}
		}
	}
}

const extra = `constructions:
  - name: afore
    family: preposition
    sense: time
    skeleton: (V1 :time (b / before :op1 V2))
`

func TestAUsersFileAddsAndReplaces(t *testing.T) {
	l, err := ParseLexicon(BuiltInFile, []byte(strings.ReplaceAll(extra, "\n", "\r\n")))
	testkit.Must(t, err)
	s := tree("go/VERB/0/root afore/SCONJ/3/mark freezing/VERB/1/advcl")
	r := findOne(t, l, s)
	if r.Sense = r.Candidates[0]; Graph(s, []Relation{r}).String() != "(g / go :time (b / before :op1 (f / freezing)))" || findOne(t, l, evenIf).Name != "even if" {
		t.Errorf("got %s", Graph(s, []Relation{r}))
	}
	l, err = ParseLexicon(BuiltInFile, []byte(strings.Replace(extra, "afore", "even if", 1)))
	if err != nil || !slices.Equal(l.Candidates("Even  if"), []Sense{Time}) {
		t.Errorf("the entry was not replaced: %v", err)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	change := func(from, to string) string { return strings.Replace(extra, from, to, 1) }
	const family = "families:\n  mine:\n    - - V1\n      - "
	for content, want := range map[string]string{
		"":                                      "it is empty",
		change("family:", "famly:"):             "line 3: field famly is not known",
		change("preposition", "verb"):           "line 3: the family must be one of",
		change("    sense", "\tsense"):          "line 3",
		change("    sense: time\n", ""):         "line 2: a construction needs either a sense",
		change("V2))", "V2)"):                   "line 5: the skeleton: expected a role or )",
		change("V2", "V3"):                      "line 5: the skeleton: it must have V1 and V2",
		change(":time", ":time|mood"):           "line 5: an ambiguous role has only",
		change("afore", "a ... b"):              "line 2: the family preposition takes connectives of 1 parts",
		extra + "    resolved: {CONC: (V1)}":    "line 6: CONC is not among",
		extra + extra[len("constructions:\n"):]: `line 6: "afore" names an earlier`,
		family + "V1 > V2 dp=advcl":             "line 4: dp: is not one of",
		family + "V1 V2":                        "line 4: expected each attribute",
		family + "V1 ?> V2":                     "line 3: a shape needs V1 and V2",
	} {
		_, err := ParseLexicon(BuiltInFile, []byte(content))
		testkit.MustFail(t, err, want)
	}
}

func FuzzLexicon(f *testing.F) {
	f.Add("families:\n  preposition: [[V1, V1 > V2, V2 > C]]\n" + strings.Replace(extra, "afore", "(even) if", 1))
	f.Fuzz(func(t *testing.T, content string) {
		l, err := ParseLexicon([]byte(content))
		if err != nil {
			return
		}
		relations, _ := l.Find(evenIf)
		for i, r := range relations {
			relations[i].Choice = Choose(r.Candidates, nil)
		}
		if graph := Graph(evenIf, relations); graph != nil {
			_, err := amr.Parse(graph.String())
			testkit.Must(t, err)
		}
	})
}

func TestCandidatesOfAConnective(t *testing.T) {
	for connective, want := range map[string][]Sense{
		"if": {Condition}, "so": {Cause}, "to": {"PURPOSE"}, "Whilst": {Concession, Time, Other}, "": Senses, "forasmuch": Senses,
		"no sooner than": {Time}, "whether": {Concession}, "on": {Time},
	} {
		if got := BuiltIn().Candidates(connective); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", connective, got)
		}
	}
}

func TestChooseKeepsToTheCandidates(t *testing.T) {
	got := Choose([]Sense{Cause, Time, Other}, map[Sense]float64{Condition: 9, Cause: 0, Time: math.Log(3)})
	if got.Sense != Time || math.Abs(got.Probabilities[Time]-0.75) > 1e-9 || len(got.Probabilities) != 3 || got.Probabilities[Other] != 0 {
		t.Errorf("got %v", got)
	}
}

func TestGoldSenseFollowsTheEdge(t *testing.T) {
	s := tree("go/VERB/0/root as/SCONJ/3/mark rains/VERB/1/advcl")
	for text, want := range map[string]Sense{
		"(g / go~e.0 :time (r / rain~e.3))":                                                  Time,
		"(g / go~e.0 :ARG1-of (c / cause-01 :ARG0 (r / rain~e.3)))":                          Cause,
		"(g / go~e.0 :ARG0-of (c / cause-01 :ARG1 (r / rain~e.3)))":                          "",
		"(p / possible-01 :ARG1 (g / go~e.0) :concession (e / even-if :op1 (r / rain~e.3)))": Concession,
		"(h / have-condition-91 :ARG1 (g / go~e.0) :ARG2 (r / rain~e.3))":                    Condition,
		"(g / go~e.0 :manner (r / rain~e.3))":                                                "",
	} {
		graph, err := amr.Parse(text)
		testkit.Must(t, err)
		a := Align(amr.Entry{Tokens: []string{"go", "as", "<i>", "rains", "</i>", "@-@"}, Graph: graph})
		if got, _ := a.GoldSense(s, findOne(t, BuiltIn(), s)); got != want || a.Text != "go as rains - " {
			t.Errorf("%s: got %q in %q", text, got, a.Text)
		}
	}
}
