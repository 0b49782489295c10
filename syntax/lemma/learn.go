package lemma

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/syntax"
)

// Learn makes a model from a treebank, and from further verbs in their base form.
func Learn(documents []syntax.Document, verbs []string) *Model {
	m := &Model{Exact: map[string]string{}, Edits: map[string][]string{}, Known: map[string]bool{}, Capital: map[string]bool{}}
	for _, verb := range verbs {
		m.Known[key("V", verb)] = true
	}
	folded, capital := syntax.Tally[string, string]{}, syntax.Tally[string, syntax.Shape]{}
	m.eachWord(documents, func(s syntax.Sentence, i int) {
		word := s[i]
		folded.Add(key(word.XPOS, syntax.Fold(word.Form)), syntax.Fold(word.Lemma))
		capital.Add(casing(s, i), min(syntax.ShapeOf(word.Lemma), syntax.Title))
		m.Known[key(word.XPOS[:1], syntax.Fold(word.Lemma))] = true
	})
	m.Folded = folded.Usual(1)
	for casing, shape := range capital.Usual(1) {
		m.Capital[casing] = shape == syntax.Title
	}
	m.learnEdits()

	exact, differs := syntax.Tally[string, string]{}, map[string]bool{}
	m.eachWord(documents, func(s syntax.Sentence, i int) {
		form := key(s[i].XPOS, s[i].Form)
		exact.Add(form, s[i].Lemma)
		differs[form] = differs[form] || m.Lemma(s, i) != s[i].Lemma
	})
	for form, lemma := range exact.Usual(1) {
		if differs[form] {
			m.Exact[form] = lemma
		}
	}
	return m
}

func (m *Model) eachWord(documents []syntax.Document, use func(s syntax.Sentence, i int)) {
	for s := range syntax.Sentences(documents) {
		for i, word := range s {
			if word.Lemma != "_" && word.XPOS != "" && !m.spellsAnotherVerb(word) {
				use(s, i)
			}
		}
	}
}

// spellsAnotherVerb reports a slip such as "wandering" for "wondering", which must not enter the dictionary.
func (m *Model) spellsAnotherVerb(word syntax.Word) bool {
	verbs := regularVerbs(word.XPOS, syntax.Fold(word.Form))
	return word.UPOS == "VERB" && verbs != nil && m.Known[key("V", verbs[0])] && !slices.Contains(verbs, syntax.Fold(word.Lemma))
}

// learnEdits counts each distinct word once, since unknown words behave like rare ones.
// An edit that few words have is a misspelling or an irregular form, and no rule.
func (m *Model) learnEdits() {
	const leastWords = 3
	edits, wordsWith := syntax.Tally[string, string]{}, map[string]int{}
	for entry, lemma := range m.Folded {
		tag, form, _ := strings.Cut(entry, " ")
		remove, add := editBetween(form, lemma)
		wordsWith[key(tag, remove+">"+add)]++
		for length := len(remove); length <= min(len(form), longestEnding); length++ {
			if ending := form[len(form)-length:]; utf8.ValidString(ending) {
				edits.Add(key(tag, ending), remove+">"+add)
			}
		}
	}
	for ending := range edits {
		tag, _, _ := strings.Cut(ending, " ")
		ranked, total := edits.Ranked(ending)
		for _, edit := range ranked {
			if wordsWith[key(tag, edit)] >= leastWords && 50*edits[ending][edit] >= total {
				m.Edits[ending] = append(m.Edits[ending], edit)
			}
		}
	}
}
