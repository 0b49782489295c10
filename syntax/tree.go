package syntax

import "slices"

// BestTree returns the head of each of so many words, counted from 1, in the tree with the highest
// total score that has exactly one word under the root, 0. It takes O(words²) time.
//
// This is Chu, Liu and Edmonds's algorithm in Tarjan's form. Following best arcs between words, and
// contracting each cycle, ends in one node; only then is the root considered, so it gets one word.
func BestTree(words int, score func(word, head int) float32) []int {
	nodes := make([]*node, words+1, 2*words+1) // words, then contracted cycles; nodes[0] is unused
	top := make([]*node, words+1)              // the outermost node around each word
	for word := 1; word <= words; word++ {
		n := &node{incoming: make([]arc, words+1)}
		for head := range n.incoming {
			n.incoming[head] = arc{float64(score(word, head)), head, word}
		}
		nodes[word], top[word] = n, n
	}

	for path := slices.Clone(nodes[1:min(2, len(nodes))]); len(path) > 0; {
		last := path[len(path)-1]
		last.chosen = last.incoming[0]
		for head := 1; head <= words; head++ {
			if top[head] != last && (last.chosen.head == 0 || last.incoming[head].score > last.chosen.score) {
				last.chosen = last.incoming[head]
			}
		}
		if last.chosen.head == 0 {
			break
		}
		next := top[last.chosen.head]
		if at := slices.Index(path, next); at >= 0 {
			next, path = contract(path[at:], top), path[:at]
			nodes = append(nodes, next)
		}
		path = append(path, next)
	}

	// From the outside in, an arc into a cycle replaces the one that the cycle had chosen there.
	heads := make([]int, words)
	for _, n := range slices.Backward(nodes[1:]) {
		if !n.replaced {
			heads[n.chosen.word-1] = n.chosen.head
			for inner := nodes[n.chosen.word]; inner != n; inner = inner.cycle {
				inner.replaced = true
			}
		}
	}
	return heads
}

type arc struct {
	score      float64
	head, word int
}

// node is a word, or a cycle of nodes.
type node struct {
	incoming []arc // the best from each head
	chosen   arc
	cycle    *node // that it became part of
	replaced bool
}

// contract makes one node of a cycle. An arc into it is worth what it gains over the arc that it would replace.
func contract(members []*node, top []*node) *node {
	cycle := &node{incoming: members[0].incoming}
	for i, member := range members {
		member.cycle = cycle
		for head, a := range member.incoming {
			if a.score -= member.chosen.score; i == 0 || a.score > cycle.incoming[head].score {
				cycle.incoming[head] = a
			}
		}
	}
	for word := 1; word < len(top); word++ {
		if top[word].cycle == cycle {
			top[word] = cycle
		}
	}
	return cycle
}
