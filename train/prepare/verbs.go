package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/corpus"
)

// baseVerbs gathers words that follow "to" or a modal in the raw text, most of which are verbs in their
// base form. They tell the lemmatiser that "abated" is from "abate", not "abat".
func (d data) baseVerbs() ([]string, error) {
	const leastCount = 2
	paths, err := filepath.Glob(d.path("text", "*.jsonl"))
	if err != nil || len(paths) == 0 {
		return nil, fmt.Errorf("no file matches %s", d.path("text", "*.jsonl"))
	}
	cues := []string{"to", "can", "could", "may", "might", "must", "should", "will", "would"}
	counts := map[string]int{}
	var verbs []string
	for _, path := range paths {
		err := corpus.ReadJSONLines(reader, path, func(row struct{ Text string }, _ corpus.Place) error {
			previous := ""
			for word := range strings.FieldsSeq(row.Text) {
				if slices.Contains(cues, previous) && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
					if counts[word]++; counts[word] == leastCount {
						verbs = append(verbs, word)
					}
				}
				previous = word
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	// "to" is a preposition too, and what follows it may be inflected.
	return slices.DeleteFunc(verbs, func(verb string) bool {
		return strings.HasSuffix(verb, "ing") || strings.HasSuffix(verb, "ed") || strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ss")
	}), nil
}
