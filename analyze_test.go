package evoke_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/syntax"
)

func analyze(t *testing.T, texts ...string) []evoke.Analysis {
	t.Helper()
	analyses, err := defaultEngine(t).Analyze(t.Context(), texts, evoke.Include{Relations: true, Words: true, Vectors: true})
	testkit.Must(t, err)
	return analyses
}

func sentenceOf(t *testing.T, text string) evoke.Sentence {
	t.Helper()
	return analyze(t, text)[0].Sentences[0]
}

func TestAnalysisOfASentence(t *testing.T) {
	var got []string
	for _, w := range sentenceOf(t, "The letters weren’t sent by Kim's aunt.").Words {
		got = append(got, fmt.Sprint(w.Start, " ", w.Lemma, " ", w.UPOS, " ", w.Head, " ", w.Label))
	}
	want := []string{
		"0 the DET 2 det", "4 letter NOUN 5 nsubj:pass", "12 be AUX 5 aux:pass", "16 not PART 5 advmod", "20 send VERB 0 root",
		"25 by ADP 9 case", "28 Kim PROPN 9 nmod:poss", "31 's PART 7 case", "34 aunt NOUN 5 obl:agent", "38 . PUNCT 5 punct",
	}
	if !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}

func TestVerbsAreLexicalAndKeepTheirParticles(t *testing.T) {
	var got []string
	for _, s := range analyze(t, "🙂\n\nShe has bought  a bike. It is red. They Picked it up. According to him, it is in the United States.")[0].Sentences {
		for _, v := range s.Verbs {
			got = append(got, fmt.Sprint(v.Lemma, " ", v.Start, v.End, v.Particle))
		}
	}
	if want := []string{"buy 11 17 []", "pick up 43 49 [53 55]"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestArgumentsAreThoseOfTheActiveVoice(t *testing.T) {
	for text, want := range map[string]string{
		"The letters were sent to Paris by my aunt.": "{aunt letter [to]}",
		"I like the man who sold the house.":         "{man house []}",
		"It is a house built in May.":                "{ house [in]}",
		"Kim came in and ran out of the room.":       "{Kim  [out of]}",
	} {
		words := sentenceOf(t, text).Words
		if got := fmt.Sprint(words.Arguments(words.Verbs()[len(words.Verbs())-1].Word)); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestAMarkedVerbHasTheVectorOfItsAnalysis(t *testing.T) {
	target := marked("It rained. She |sold| the house.")
	company := analyze(t, "A much longer sentence comes first, so that the other has to be padded.", target.Text)
	if e := testkit.RelativeError(vectors(t, evoke.Frame, target)[0], company[1].Sentences[1].Verbs[0].Vector); e > 1e-5 {
		t.Errorf("the vectors differ by %g", e)
	}
}

func checkTree(t *testing.T, s syntax.Sentence) {
	t.Helper()
	roots := 0
	for i, word := range s {
		if word.Head == 0 {
			roots++
		}
		at := i + 1
		for steps := 0; at != 0 && steps <= len(s); steps++ {
			at = s[at-1].Head
		}
		if at != 0 || (word.Head == 0) != (word.Label == "root") || word.UPOS == "" || word.Lemma == "" {
			t.Fatalf("word %d is %+v", i+1, word)
		}
	}
	if roots != 1 {
		t.Errorf("%d roots", roots)
	}
}

func TestOddTextGetsWellFormedTrees(t *testing.T) {
	endless := strings.Repeat("and the very big red dog of the ", 80)
	analyses := analyze(t, "", endless, strings.Repeat("x9é", 400), "\u0301 \ufffd \x00[MASK] 東京 \u00ad", strings.Repeat("(", 600))
	if len(analyses[0].Sentences) != 0 || len(analyses[1].Sentences[0].Words) <= 512 {
		t.Errorf("the empty text has %d sentences, and the endless one %d", len(analyses[0].Sentences), len(analyses[1].Sentences))
	}
	for _, analysis := range analyses {
		for _, tree := range analysis.Trees() {
			checkTree(t, tree)
		}
	}
}

func TestAStreamKeepsItsOrderUpToAnError(t *testing.T) {
	errBadRow := errors.New("bad row")
	documents := func(yield func(evoke.Document, error) bool) {
		for i := range 12 { // spaces make several blocks at no cost
			if !yield(evoke.Document{ID: corpus.ID{}.Or(i), Text: strings.Repeat(" ", 20_000+i) + "Go."}, nil) {
				return
			}
		}
		yield(evoke.Document{}, errBadRow)
	}
	var count int
	var done int64
	var last error
	for result, err := range defaultEngine(t).AnalyzeEach(t.Context(), documents, evoke.StreamOptions{Progress: func(n int64) { done = n }}) {
		if last = err; err == nil {
			if result.ID != (corpus.ID{}.Or(count)) || result.Sentences[0].Start != 20_000+count {
				t.Errorf("result %d is %v at %d", count, result.ID, result.Sentences[0].Start)
			}
			count++
		}
	}
	if count != 12 || !errors.Is(last, errBadRow) || done != 12*20_003+66 {
		t.Errorf("%d results and %d bytes, then %v", count, done, last)
	}
	for _, err := range defaultEngine(t).AnalyzeEach(t.Context(), documents, evoke.StreamOptions{}) {
		testkit.Must(t, err)
		break // which must leave no goroutine
	}
}
