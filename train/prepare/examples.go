package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/models/tokenizer"
	"github.com/evoke-nlp/evoke/syntax"
	"github.com/evoke-nlp/evoke/syntax/split"
)

// examples is the file that train/data.py reads. Lists over words leave out the root, and indices of words count it.
type examples struct {
	Types  int              `json:"types"`
	Trees  []treeExample    `json:"trees"`
	Frames []frameExample   `json:"frames"`
	Senses []senseExample   `json:"senses"`
	Golden []analyser.Input `json:"golden"` // for the test of Go's forward pass
}

type treeExample struct {
	analyser.Input
	Heads  []int    `json:"heads"`
	Labels []string `json:"labels"`
	Tags   []string `json:"tags"` // UPOS, XPOS and features, separated by spaces
}

type frameExample struct {
	analyser.Input
	Word  int    `json:"word"`
	Lemma string `json:"lemma"`
	Frame string `json:"frame"`
}

type senseExample struct {
	analyser.Input
	Parts [3][]int `json:"parts"` // the words of the connective, the main clause and the subordinate clause
	Sense string   `json:"sense"`
}

const goldenText = `Stop!

NASA didn't overhaul McCoy's rover until 2031, because the engineers who had built it were, by then, working somewhere else.`

// preparer leaves out the few examples that need more than one window.
type preparer struct {
	tokenizer *tokenizer.Tokenizer
	splitter  *split.Model
	examples  examples
}

func (p *preparer) all(data data, treebank []syntax.Document, work string) (examples, error) {
	p.examples.Types = analyser.Types
	frames, heldOut, framesErr := data.frames()
	clauses, clausesErr := data.clauses()
	err := errors.Join(framesErr, clausesErr, saveRows(filepath.Join(work, "held-out.jsonl"), heldOut))
	for sentence := range syntax.Sentences(treebank) {
		err = errors.Join(err, p.addTree(sentence))
	}
	for _, row := range frames {
		err = errors.Join(err, p.addFrame(row))
	}
	for _, row := range clauses {
		err = errors.Join(err, p.addSense(row))
	}
	for _, sentence := range p.splitter.Split(goldenText) {
		windows, encodeErr := analyser.Encode(p.tokenizer, sentence)
		p.examples.Golden, err = append(p.examples.Golden, windows...), errors.Join(err, encodeErr)
	}
	return p.examples, err
}

func saveRows(path string, rows []frameRow) error {
	var lines bytes.Buffer
	for _, row := range rows {
		if err := json.MarshalWrite(&lines, row); err != nil {
			return err
		}
		lines.WriteByte('\n')
	}
	return os.WriteFile(path, lines.Bytes(), 0o666)
}

func (p *preparer) addTree(s syntax.Sentence) error {
	windows, err := analyser.Encode(p.tokenizer, s)
	if len(windows) != 1 {
		return err
	}
	e := treeExample{Input: windows[0]}
	for _, word := range s {
		// A misspelling can befall any word, so it would only multiply the tags.
		features := slices.DeleteFunc(strings.Split(word.Features, "|"), func(f string) bool { return f == "Typo=Yes" })
		e.Heads, e.Labels = append(e.Heads, word.Head), append(e.Labels, word.Label)
		e.Tags = append(e.Tags, word.UPOS+" "+word.XPOS+" "+strings.Join(features, "|"))
	}
	p.examples.Trees = append(p.examples.Trees, e)
	return nil
}

func (p *preparer) addFrame(row frameRow) error {
	sentences := p.splitter.Split(*row.Text)
	sentence, word, ok := syntax.Locate(sentences, *row.Start, *row.End)
	if !ok {
		return nil
	}
	windows, err := analyser.Encode(p.tokenizer, sentences[sentence])
	if len(windows) == 1 {
		p.examples.Frames = append(p.examples.Frames, frameExample{windows[0], word + 1, row.Lemma, row.Frame})
	}
	return err
}

func (p *preparer) addSense(row clauseRow) error {
	s := slices.Concat(p.splitter.Split(row.Text)...) // the text is one sentence
	main, subordinate := wordsIn(s, row.Main), wordsIn(s, row.Subordinate)
	windows, err := analyser.Encode(p.tokenizer, s)
	if len(windows) == 1 && len(main) > 0 && len(subordinate) > 0 {
		parts := [3][]int{connectiveWords(s, row.Connective, subordinate), main, subordinate}
		p.examples.Senses = append(p.examples.Senses, senseExample{windows[0], parts, row.Sense})
	}
	return err
}

func wordsIn(s syntax.Sentence, spans [][2]int) (words []int) {
	for i, word := range s {
		if slices.ContainsFunc(spans, func(span [2]int) bool { return word.Start < span[1] && word.End > span[0] }) {
			words = append(words, i+1)
		}
	}
	return words
}

// connectiveWords returns the connective's occurrence outside the clause that is nearest to the clause's start.
// A clause with no connective has its own first word stand in.
func connectiveWords(s syntax.Sentence, connective string, subordinate []int) []int {
	wanted, found, nearest := strings.Fields(connective), subordinate[:1], len(s)
	for from := 1; len(wanted) > 0 && from+len(wanted) <= len(s)+1; from++ {
		var words []int
		for i, form := range wanted {
			if syntax.Fold(s[from+i-1].Form) == form && !slices.Contains(subordinate, from+i) {
				words = append(words, from+i)
			}
		}
		if distance := max(from-subordinate[0], subordinate[0]-from); len(words) == len(wanted) && distance < nearest {
			found, nearest = words, distance
		}
	}
	return found
}
