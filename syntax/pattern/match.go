package pattern

import (
	"errors"
	"slices"
)

// Absent stands in a match for a node without a word: one that is negated, or optional and not there.
const Absent = -1

// Listing matches may take stepsAWord for each word of a sentence, and spareSteps more. Only a pattern
// whose nodes say next to nothing comes near that, since no step leads to a dead end.
const (
	stepsAWord = 500
	spareSteps = 100_000
)

// ErrTooManyMatches says that a pattern needs tighter nodes.
var ErrTooManyMatches = errors.New("matches one sentence in too many ways; give its nodes more attributes")

// Matches returns the word of each node for every way in which the pattern matches, in ascending order.
// An optional node is Absent only where no word fits it.
func (p *Pattern) Matches(t *Tree) ([][]int, error) {
	fits := p.fits(t)
	if fits == nil {
		return nil, nil
	}
	var matches [][]int
	match, steps := make([]int, len(p.nodes)), spareSteps+stepsAWord*len(t.Sentence)
	var extend func(n int)
	extend = func(n int) {
		if n == len(p.nodes) {
			matches, steps = append(matches, slices.Clone(match)), steps-n
			return
		}
		found := false
		try := func(word int) bool {
			if steps--; steps >= 0 && fits[n][word] {
				match[n], found = word, true
				extend(n + 1)
			}
			return steps >= 0
		}
		if node := &p.nodes[n]; n == 0 {
			for word := range t.Sentence {
				try(word)
			}
		} else if from := match[node.left]; from != Absent && node.Quantifier != "!" {
			node.walk(t, from, try)
		}
		if !found && steps >= 0 {
			match[n] = Absent
			extend(n + 1)
		}
	}
	if extend(0); steps < 0 {
		return nil, ErrTooManyMatches
	}
	slices.SortFunc(matches, slices.Compare)
	return matches, nil
}

// fits says, for each node, which words can take its place with all that hangs from it. It is nil if there is no match.
func (p *Pattern) fits(t *Tree) [][]bool {
	for _, needed := range p.needed {
		if !needed.meets(&t.values) {
			return nil
		}
	}
	count := len(t.Sentence)
	room := slices.Repeat([]bool{true}, (len(p.nodes)+1)*count)
	fits, supported := make([][]bool, len(p.nodes)), room[len(p.nodes)*count:]
	for n := range fits {
		fits[n] = room[n*count : (n+1)*count]
	}
	for n := len(p.nodes) - 1; n >= 0; n-- {
		node, some := &p.nodes[n], false
		for word, fit := range fits[n] {
			fits[n][word] = fit && node.accepts(t, word)
			some = some || fits[n][word]
		}
		if !some && p.Required(n) {
			return nil
		}
		if n > 0 && node.Quantifier != "?" {
			node.support(t, fits[n], supported)
			for word := range supported {
				fits[node.left][word] = fits[node.left][word] && supported[word] == (node.Quantifier == "")
			}
		}
	}
	return fits
}

func (n *node) accepts(t *Tree, word int) bool {
	for _, test := range n.tests {
		if !test(t, word) {
			return false
		}
	}
	return true
}

// support marks the words from which the node's operator reaches one that fits.
func (n *node) support(t *Tree, fits, supported []bool) {
	clear(supported)
	mark := func(word int) (fresh bool) {
		fresh, supported[word] = !supported[word], true
		return fresh
	}
	// A root has siblings, but is the sibling of none, so it is the one word that an inverse walk gets wrong.
	lopsided := n.Operator[0] == '$'
	for word, fit := range fits {
		root := lopsided && t.Head(word) < 0
		if fit && !root {
			n.inverse(t, word, mark)
		} else if root {
			n.walk(t, word, func(sibling int) bool {
				supported[word] = supported[word] || fits[sibling]
				return true
			})
		}
	}
}
