package evoke

import (
	"context"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/syntax"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

// The limits on matching.
const (
	// MaxPatternBytes bounds the JSON of all patterns, whose decoding takes many times its size.
	MaxPatternBytes = 1 << 20
	maxPatternNodes = 2000      // of all patterns
	maxMatchedWords = 1_000_000 // in a request, or in a document of a file
)

// Matches are those of one text, by sentence, then by pattern, then by their words.
type Matches struct {
	Matches []Match `json:"matches"`
}

// Match is one way in which a pattern fits a sentence.
type Match struct {
	Pattern  int                    `json:"pattern"  doc:"Its index."`
	Sentence int                    `json:"sentence" doc:"Its index in the text."`
	Start    int                    `json:"start"    doc:"Of the first matched word."`
	End      int                    `json:"end"      doc:"Of the last."`
	Nodes    map[string]syntax.Word `json:"nodes"    doc:"By RIGHT_ID. One that is negated, or optional and absent, is left out."`
}

// Matcher finds a list of patterns.
type Matcher struct{ patterns []*pattern.Pattern }

var onePattern = regexp.MustCompile(`^\s*\[\s*\{`)

// NewMatcher reads JSON that has a list of patterns, or one by itself.
func NewMatcher(content []byte) (*Matcher, error) {
	if len(content) > MaxPatternBytes {
		return nil, fault.TooLarge("patterns", "have more than %d bytes", MaxPatternBytes)
	}
	if onePattern.Match(content) {
		content = slices.Concat([]byte("["), content, []byte("]"))
	}
	var patterns [][]pattern.Node
	if err := json.Unmarshal(content, &patterns, json.RejectUnknownMembers(true)); err != nil && len(content) > 0 {
		return nil, fault.FromJSONIn("patterns", err)
	}
	if len(patterns) == 0 {
		return nil, fault.Invalid("patterns", "is missing or empty")
	}
	m, total := &Matcher{}, 0
	for i, nodes := range patterns {
		if total += len(nodes); total > maxPatternNodes {
			return nil, fault.TooLarge("patterns", "have more than %d nodes in all", maxPatternNodes)
		}
		p, err := pattern.Compile(nodes)
		if err != nil {
			return nil, fault.In("patterns", i, fault.Invalid("", "%v", err))
		}
		m.patterns = append(m.patterns, p)
	}
	return m, nil
}

// Find returns the matches in the trees of some texts.
func (m *Matcher) Find(ctx context.Context, analyses ...Analysis) ([]Matches, error) {
	results, room := make([]Matches, len(analyses)), maxMatchedWords
	for text, analysis := range analyses {
		for sentence, words := range analysis.Trees() {
			tree := pattern.NewTree(words)
			for i, p := range m.patterns {
				if ctx.Err() != nil {
					return nil, context.Cause(ctx)
				}
				found, err := p.Matches(tree)
				if err != nil {
					return nil, fault.In("patterns", i, fault.TooLarge("", "%v", err))
				}
				if room -= len(found) * p.Len(); room < 0 {
					return nil, fault.TooLarge("patterns", "match more than %d words; give their nodes more attributes", maxMatchedWords)
				}
				for _, match := range found {
					results[text].Matches = append(results[text].Matches, describeMatch(Match{Pattern: i, Sentence: sentence}, p, words, match))
				}
			}
		}
	}
	return results, nil
}

func describeMatch(m Match, p *pattern.Pattern, words syntax.Sentence, match []int) Match {
	m.Start, m.Nodes = words[match[0]].Start, make(map[string]syntax.Word, len(match))
	for node, word := range match {
		if word != pattern.Absent {
			m.Start, m.End, m.Nodes[p.Name(node)] = min(m.Start, words[word].Start), max(m.End, words[word].End), words[word]
		}
	}
	return m
}
