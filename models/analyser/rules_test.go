package analyser

import (
	"strings"
	"sync"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/syntax"
)

var loadRules = sync.OnceValues(ShippedRules)

func shippedRules(t testkit.T) Rules {
	t.Helper()
	rules, err := loadRules()
	testkit.Must(t, err)
	return rules
}

func TestSplitting(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "",
		" \n\t":                                  "",
		"I can't find Kim's dog. It’s gone!":     "I ca n't find Kim 's dog . | It ’s gone !",
		"We cannot pay the workers' wages.":      "We can not pay the workers ' wages .",
		"Dr. Lee left at 5 p.m. on Friday.":      "Dr. Lee left at 5 p.m. on Friday .",
		"A well-known e-mail cost $3,000.50.":    "A well - known e-mail cost $ 3,000.50 .",
		"See https://example.org/a?b=1, or not.": "See https://example.org/a?b=1 , or not .",
		"“Go home,” she said. He went.":          "“ Go home , ” she said . | He went .",
		"It was a long\r\nday   for us.":         "It was a long day for us .",
		"Chapter 1\r\n\r\nit _really_ rained":    "Chapter 1 | it _ really _ rained",
	} {
		var got []string
		for _, sentence := range shippedRules(t).Splitter.Split(text) {
			var forms []string
			for _, word := range sentence {
				forms = append(forms, word.Form)
			}
			got = append(got, strings.Join(forms, " "))
		}
		if got := strings.Join(got, " | "); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

// checkCoverage wants every visible character in exactly one word, at its own offset.
func checkCoverage(t testkit.T, text string) {
	t.Helper()
	runes, at := []rune(text), 0
	skipTo := func(end int) {
		for ; at < end; at++ {
			if r := runes[at]; !unicode.IsSpace(r) && !unicode.In(r, unicode.Cc, unicode.Cf) {
				t.Fatalf("%q at %d is in no word", r, at)
			}
		}
	}
	for _, sentence := range shippedRules(t).Splitter.Split(text) {
		for _, word := range sentence {
			if word.Start < at || word.Form == "" || word.Form != string(runes[word.Start:word.End]) || strings.ContainsFunc(word.Form, unicode.IsSpace) {
				t.Fatalf("%+v is not at its place in %q", word, text)
			}
			skipTo(word.Start)
			at = word.End
		}
	}
	skipTo(len(runes))
}

func TestWordsCoverTheirText(t *testing.T) {
	part := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{" ", "\n\n", "don't", "İt’s", "cannot", ".", "-", "a@b.c", "www.x", "東京", "🙂", "e\u0301"}))
	rapid.Check(t, func(t *rapid.T) { checkCoverage(t, strings.Join(rapid.SliceOf(part).Draw(t, "parts"), "")) })
}

func FuzzSplit(f *testing.F) {
	f.Add("Zoë can't e-mail a@b.org (or www.b.org).\r\n\r\n“Gonna go?”")
	f.Fuzz(func(t *testing.T, text string) { checkCoverage(t, strings.ToValidUTF8(text, "")) })
}

func TestLemmas(t *testing.T) {
	for _, c := range [][3]string{
		{"Bought", "VBD", "buy"},
		{"abated", "VBN", "abate"},
		{"zigzagging", "VBG", "zigzag"},
		{"forsook", "VBD", "forsake"},
		{"howled", "VBD", "howl"},
		{"pined", "VBD", "pine"},
		{"pines", "VBZ", "pine"},
		{"sparkling", "VBG", "sparkle"},
		{"bragged", "VBD", "brag"},
		{"groaned", "VBD", "groan"},
		{"frolicking", "VBG", "frolic"},
		{"readied", "VBN", "ready"},
		{"vying", "VBG", "vie"},
		{"wandering", "VBG", "wander"},
		{"murmured", "VBD", "murmur"},
		{"sat", "VBN", "sit"},
		{"shot", "VBD", "shoot"},
		{"lent", "VBN", "lend"},
		{"oversold", "VBD", "oversell"},
		{"misunderstood", "VBN", "misunderstand"},
		{"found", "VB", "found"},
		{"'s", "VBZ", "be"},
		{"n’t", "RB", "not"},
		{"Children", "NNS", "child"},
		{"Okafor", "NNP", "Okafor"},
		{"Qing", "NNP", "Qing"},
		{"received", "VB", "receive"},
		{"東京", "NNP", "東京"},
	} {
		upos := map[byte]string{'V': "VERB"}[c[1][0]]
		if got := shippedRules(t).Lemmatiser.Lemma(syntax.Sentence{{Form: c[0], UPOS: upos, XPOS: c[1]}}, 0); got != c[2] {
			t.Errorf("%v: got %q", c, got)
		}
	}
}
