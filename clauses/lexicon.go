package clauses

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/syntax"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

// BuiltInFile is the text of the built-in lexicon, which explains the format.
//
//go:embed lexicon.yaml
var BuiltInFile []byte

// BuiltIn returns the built-in lexicon.
var BuiltIn = sync.OnceValue(func() *Lexicon {
	l, err := ParseLexicon(BuiltInFile)
	if err != nil {
		panic("the built-in lexicon: " + err.Error())
	}
	return l
})

// Lexicon is safe for concurrent use.
type Lexicon struct {
	Constructions []*Construction // by name
	shapes        []*shape
}

// Construction is an entry of the lexicon.
type Construction struct {
	Name       string
	Skeleton   string
	Candidates []Sense
	Examples   []string

	templates   map[Sense]*amr.Node
	connectives []connective
}

// connective is runs of folded words: none, one, or two as in "no sooner ... than".
type connective [][]string

func (c connective) words() []string { return slices.Concat(c...) }

// shape is a pattern that constructions share.
type shape struct {
	*pattern.Pattern
	v1, v2  int
	anchors []int // the nodes C and D: each stands for some word of one run of the connective
	// uses lists the connectives that take this shape, by each word of their first run; or by "", if they have none.
	uses map[string][]use
}

type use struct {
	*Construction
	connective connective
}

func (s *shape) add(c *Construction, with connective) {
	if len(with) == 0 {
		s.uses[""] = append(s.uses[""], use{Construction: c})
		return
	}
	for _, word := range with[0] {
		s.uses[word] = append(s.uses[word], use{c, with})
	}
}

// Candidates returns the senses that a connective can have, with no tree to go by: those of the construction
// named after it, or else of the first to list it. The empty connective is that of a participial clause.
// For one that the lexicon lacks, they are all of Senses.
func (l *Lexicon) Candidates(connective string) []Sense {
	words, candidates := wordsOf(connective), []Sense(nil)
	for _, c := range l.Constructions {
		for _, listed := range c.connectives {
			if slices.Equal(listed.words(), words) && (candidates == nil || c.Name == strings.Join(words, " ")) {
				candidates = c.Candidates
			}
		}
	}
	if candidates == nil {
		return Senses
	}
	return candidates
}

func wordsOf(connective string) []string {
	return slices.DeleteFunc(strings.Fields(syntax.Fold(connective)), func(word string) bool { return word == gap })
}
