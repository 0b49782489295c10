package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/internal/jsonl"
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
	Parts [3][]int      `json:"parts"` // the words of the connective, the main clause and the subordinate clause
	Sense clauses.Sense `json:"sense"`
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
	marked, clausesErr := data.clauses()
	err := errors.Join(framesErr, clausesErr, jsonl.Save(filepath.Join(work, "held-out.jsonl"), heldOut))
	for sentence := range syntax.Sentences(treebank) {
		err = errors.Join(err, p.addTree(sentence))
	}
	for _, row := range frames {
		err = errors.Join(err, p.addFrame(row))
	}
	for _, row := range marked {
		err = errors.Join(err, p.addSense(row))
	}
	for _, sentence := range p.splitter.Split(goldenText) {
		windows, encodeErr := analyser.Encode(p.tokenizer, sentence)
		p.examples.Golden, err = append(p.examples.Golden, windows...), errors.Join(err, encodeErr)
	}
	return p.examples, err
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
	parts, locateErr := row.Locate(s)
	windows, err := analyser.Encode(p.tokenizer, s)
	if len(windows) == 1 && locateErr == nil {
		e := senseExample{Input: windows[0], Sense: row.Sense}
		for i, words := range parts.Features() {
			for _, word := range words {
				e.Parts[i] = append(e.Parts[i], word+1)
			}
		}
		p.examples.Senses = append(p.examples.Senses, e)
	}
	return err
}
