package pattern

import (
	"strings"

	"github.com/evoke-nlp/evoke/syntax"
)

// Tree is a sentence, prepared for matching. Words are named by their index in it.
type Tree struct {
	syntax.Sentence
	lower    []string
	children [][]int // in order
	values   sketch
}

// NewTree takes a sentence whose heads make no cycle.
func NewTree(s syntax.Sentence) *Tree {
	t := &Tree{Sentence: s, lower: make([]string, len(s)), children: make([][]int, len(s))}
	counts, room := make([]int, len(s)+1), make([]int, len(s))
	for _, word := range s {
		counts[word.Head]++
	}
	for i, word := range s {
		t.lower[i] = strings.ToLower(word.Form)
		for _, name := range sketched {
			t.values.add(texts[name](t, i))
		}
		t.children[i], room = room[:0:counts[i+1]], room[counts[i+1]:]
	}
	for i := range s {
		if head := t.Head(i); head >= 0 {
			t.children[head] = append(t.children[head], i)
		}
	}
	return t
}

// Head returns a word's head, or -1 for the root.
func (t *Tree) Head(word int) int { return t.Sentence[word].Head - 1 }

// Descend visits the words below one, and passes over those below any for which visit returns false.
func (t *Tree) Descend(word int, visit func(word int) bool) {
	for _, child := range t.children[word] {
		if visit(child) {
			t.Descend(child, visit)
		}
	}
}
