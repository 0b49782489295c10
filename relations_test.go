package evoke_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/syntax"
)

// annotate writes a relation in the notation of the lexicon's examples.
func annotate(text string, words syntax.Sentence, r evoke.Relation) string {
	before := map[int]string{words[r.InWords.V1].End: "¹", words[r.InWords.V2].End: "²"}
	for _, span := range r.Connective {
		before[span[0]], before[span[1]] = "[", "]"
	}
	var out strings.Builder
	for i, c := range []rune(text + " ") {
		out.WriteString(before[i] + string(c))
	}
	return strings.TrimSpace(out.String())
}

func TestEveryConstructionFindsItsExamples(t *testing.T) {
	for _, c := range clauses.BuiltIn().Constructions {
		if len(c.Examples) == 0 {
			t.Errorf("%s has no example", c.Name)
		}
		for _, example := range c.Examples {
			text := strings.NewReplacer("[", "", "]", "", "¹", "", "²", "").Replace(example)
			s := sentenceOf(t, text)
			var found []string
			for _, r := range s.Relations {
				found = append(found, r.Construction+": "+annotate(text, s.Words, r))
			}
			if want := c.Name + ": " + strings.ReplaceAll(example, "] [", " "); !slices.Contains(found, want) {
				t.Errorf("want %s\n got %q", want, found)
			}
		}
	}
}

func TestARunOnSentenceStaysWithinTheMatchersBudget(t *testing.T) {
	part := sentenceOf(t, "The more we ate, the fatter we got, so we left on hearing it, whether it rained or not").Words
	var words syntax.Sentence
	root := 1 + slices.IndexFunc(part, func(w syntax.Word) bool { return w.Head == 0 })
	for range 2000 {
		offset := len(words)
		for _, word := range part {
			if word.Head > 0 {
				word.Head += offset
			} else if offset > 0 {
				word.Head, word.Label = root, "parataxis"
			}
			words = append(words, word)
		}
	}
	if found, err := clauses.BuiltIn().Find(words); err != nil || len(found) < 2000 {
		t.Errorf("%d relations, %v", len(found), err)
	}
}

func TestPrepositionsAreNotClauses(t *testing.T) {
	for _, text := range []string{"She has lived here since May.", "As a child, he sang.", "We left after the meal for a while.", "He sings like a bird."} {
		if relations := sentenceOf(t, text).Relations; len(relations) > 0 {
			t.Errorf("%s: got %+v", text, relations)
		}
	}
}

func TestRelationOfTheReadme(t *testing.T) {
	r := sentenceOf(t, "She bought a bike since her car had failed.").Relations[0]
	spans := slices.Concat(r.Connective, r.Main, r.Subordinate)
	if !slices.Equal(spans, []clauses.Span{{18, 23}, {0, 17}, {24, 42}}) || r.Skeleton != "(V1 :cause|time V2)" ||
		!slices.Equal(r.Candidates, []clauses.Sense{clauses.Cause, clauses.Time}) || math.Abs(r.Probabilities[clauses.Cause]+r.Probabilities[clauses.Time]-1) > 1e-9 {
		t.Errorf("got %+v", r)
	}
}

func TestGraphs(t *testing.T) {
	for text, want := range map[string]string{
		"We walked since the bus was too expensive.":            "(w / walk :ARG1-of (c / cause-01 :ARG0 (e / expensive)))",
		"He has grown a lot since I last saw him.":              "(g / grow :time (s / since :op1 (s2 / see)))",
		"It rained, so we did not set out.":                     "(r / rain :ARG0-of (c / cause-01 :ARG1 (s / set-out :polarity -)))",
		"He whispered so that nobody would hear.":               "(w / whisper :purpose (h / hear :polarity -))",
		"We waited because we had no key.":                      "(w / wait :ARG1-of (c / cause-01 :ARG0 (h / have :polarity -)))",
		"If no one calls, she no longer waits.":                 "(w / wait :polarity - :condition (c / call :polarity -))",
		"Provided that you sign, the deal stands.":              "(s / stand :condition (s2 / sign))",
		"Neither he nor she came, because it snowed.":           "(c / come :polarity - :ARG1-of (c2 / cause-01 :ARG0 (s / snow)))",
		"We will go unless it rains.":                           "(g / go :condition (r / rain :polarity -))",
		"We will go unless it is not safe.":                     "(g / go :condition (s / safe))",
		"If it rains, we will stay because we hate to get wet.": "(s / stay :condition (r / rain) :ARG1-of (c / cause-01 :ARG0 (h / hate)))",
		"She said that he left because he was ill.":             "(s / say :ARG1 (l / leave :ARG1-of (c / cause-01 :ARG0 (i / ill))))",
		"He sang while she cooked, and we ate after they left.": "(a / and :op1 (s / sing :time (c / cook)) :op2 (e / eat :time (a2 / after :op1 (l / leave))))",
	} {
		s := sentenceOf(t, text)
		var relations []clauses.Relation
		for _, r := range s.Relations {
			relations = append(relations, r.InWords)
		}
		if got := clauses.Graph(s.Words, relations).String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestMarkedClausesGetTheSensesOfTheirAnalysis(t *testing.T) {
	const text = "Since the war ended, prices have doubled."
	s := sentenceOf(t, text)
	r := s.Relations[0]
	choices, err := defaultEngine(t).Senses(t.Context(), []clauses.Clause{
		r.InWords.Clause(s.Words, []rune(text)),
		clauses.Pair{Main: "We left", Connective: "Because", Subordinate: "it rained"}.Clause(),
		clauses.Pair{Main: "We left", Connective: "forasmuch as", Subordinate: "it rained"}.Clause(),
	}, evoke.SenseOptions{})
	testkit.Must(t, err)
	if got := choices[0]; got.Sense != clauses.Time || math.Abs(got.Probabilities[clauses.Time]-r.Probabilities[clauses.Time]) > 1e-4 {
		t.Errorf("marked: %v, analysed: %v", got, r.Choice)
	}
	if choices[1].Probabilities[clauses.Cause] != 1 || len(choices[2].Probabilities) != 5 {
		t.Errorf("got %v", choices[1:])
	}
}
