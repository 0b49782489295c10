// Package lemma gives tagged English words their lemmas: from a dictionary where it can, or else by the
// rules of spelling for verbs, and by the changes that other words with the same tag and ending undergo.
package lemma

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/syntax"
)

// longestEnding is in bytes.
const longestEnding = 6

// Model is safe for concurrent use. Its fields are for storing it. Keys are made by key.
type Model struct {
	Exact   map[string]string   `json:"exact"`   // by tag and form, where that differs from what the rest gives
	Folded  map[string]string   `json:"folded"`  // by tag and folded form
	Edits   map[string][]string `json:"edits"`   // by tag and ending, the likeliest first; "ied>y" makes "try" of "tried"
	Known   map[string]bool     `json:"known"`   // lemmas, by the tag's first letter
	Capital map[string]bool     `json:"capital"` // by casing: whether the lemma keeps the form's capitals
}

func key(tag, text string) string { return tag + " " + text }

// casing is what decides whether a word's capitals are its own.
func casing(s syntax.Sentence, i int) string {
	place := "later"
	if i == 0 {
		place = "first"
	}
	return key(s[i].XPOS, place+string(rune('0'+syntax.ShapeOf(s[i].Form))))
}

// Lemma returns the lemma of word i, which must have its XPOS.
func (m *Model) Lemma(s syntax.Sentence, i int) string {
	form, tag := s[i].Form, s[i].XPOS
	folded := syntax.Fold(form)
	lemma, ok := irregularVerb(tag, folded)
	if !ok {
		if lemma, ok = m.Exact[key(tag, form)]; ok {
			return lemma
		}
		if lemma, ok = m.Folded[key(tag, folded)]; !ok {
			lemma = m.guess(tag, folded)
		}
	}
	if s[i].UPOS == "VERB" && !m.Known[key("V", lemma)] {
		lemma = cmp.Or(m.knownVerb(folded), lemma)
	}
	if m.Capital[casing(s, i)] {
		return withCapitals(lemma, form)
	}
	return lemma
}

// knownVerb goes by a form's own ending, for a verb whose tag has the wrong tense: "he would received".
func (m *Model) knownVerb(folded string) string {
	for _, tag := range []string{"VBD", "VBG", "VBZ"} {
		for _, candidate := range regularVerbs(tag, folded) {
			if m.Known[key("V", candidate)] {
				return candidate
			}
		}
	}
	return ""
}

// guess takes the likeliest candidate, unless a less likely one is a known word.
func (m *Model) guess(tag, folded string) string {
	candidates := regularVerbs(tag, folded)
	if candidates == nil && tag != "NNP" { // a name has no ending to lose: Qing
		candidates = m.edited(tag, folded)
	}
	for _, candidate := range candidates {
		if m.Known[key(tag[:1], candidate)] {
			return candidate
		}
	}
	return append(candidates, folded)[0]
}

// edited applies the edits of a form's endings, the longest ending first.
func (m *Model) edited(tag, folded string) (candidates []string) {
	for length := min(len(folded), longestEnding); length >= 0; length-- {
		for _, edit := range m.Edits[key(tag, folded[len(folded)-length:])] {
			remove, add, _ := strings.Cut(edit, ">")
			if stem, ok := strings.CutSuffix(folded, remove); ok && stem != "" {
				candidates = append(candidates, stem+add)
			}
		}
	}
	return candidates
}

// withCapitals spells lemma as form does, for as long as the two agree.
func withCapitals(lemma, form string) string {
	for at, r := range form {
		rest, ok := strings.CutPrefix(lemma, syntax.Fold(string(r)))
		if !ok {
			return form[:at] + lemma
		}
		lemma = rest
	}
	return form + lemma
}

// editBetween returns the change of ending that makes lemma of form.
func editBetween(form, lemma string) (remove, add string) {
	shared := 0
	for shared < min(len(form), len(lemma)) && form[shared] == lemma[shared] && form[shared] < utf8.RuneSelf {
		shared++
	}
	if form == lemma {
		return "", ""
	}
	return form[shared:], lemma[shared:]
}
