package main

import (
	"fmt"
	"strings"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/models/analyser"
)

// documents returns the first of the corpus, up to the one that makes so many words.
func (d *drill) documents(words int) (texts []string, err error) {
	lacking := words
	for document, err := range (corpus.Reader{}).Documents(d.text) {
		if err != nil {
			return nil, err
		}
		if texts, lacking = append(texts, document.Text), lacking-len(strings.Fields(document.Text)); lacking <= 0 {
			return texts, nil
		}
	}
	return nil, fmt.Errorf("%s has fewer than the %d words that this drill needs", d.text, words)
}

// sentences returns the first of the corpus, with about so many words. It leaves out headings and run-on lists.
func (d *drill) sentences(words int) (texts []string, err error) {
	const shortest, longest = 5, 80
	documents, err := d.documents(words)
	if err != nil {
		return nil, err
	}
	rules, err := analyser.ShippedRules()
	if err != nil {
		return nil, err
	}
	for _, document := range documents {
		for _, sentence := range rules.Splitter.Split(document) {
			if words -= len(sentence); words >= 0 && len(sentence) >= shortest && len(sentence) <= longest {
				texts = append(texts, sentence.String())
			}
		}
	}
	return texts, nil
}
