// Package amr reads and writes graphs of Abstract Meaning Representation, in PENMAN notation.
package amr

import (
	"strconv"
	"strings"
	"unicode"
)

// Node is a concept with its edges, as PENMAN nests them. A node without a Concept is only its Name:
// a constant, or a variable that is defined elsewhere.
type Node struct {
	Name    string
	Concept string
	Tokens  []int // of the sentence, that the concept is aligned to
	Edges   []Edge
}

// Edge leads from a node to another. Its Role has no colon.
type Edge struct {
	Role string
	To   *Node
}

// Walk visits a node and then all below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, edge := range n.Edges {
		edge.To.Walk(visit)
	}
}

// String writes the graph on one line.
func (n *Node) String() string { return n.Format("") }

// Format writes the graph. With an indent, each edge starts a line.
func (n *Node) Format(indent string) string {
	var out strings.Builder
	n.write(&out, indent, 1)
	return out.String()
}

func (n *Node) write(out *strings.Builder, indent string, depth int) {
	const deepestIndent = 20 // so that a chain of clauses does not cost its square
	if n.Concept == "" && len(n.Edges) == 0 {
		out.WriteString(n.Name)
		return
	}
	out.WriteString("(" + n.Name)
	if n.Concept != "" {
		out.WriteString(" / " + n.Concept)
	}
	for _, edge := range n.Edges {
		if indent == "" {
			out.WriteByte(' ')
		} else {
			out.WriteString("\n" + strings.Repeat(indent, min(depth, deepestIndent)))
		}
		out.WriteString(":" + edge.Role + " ")
		edge.To.write(out, indent, depth+1)
	}
	out.WriteByte(')')
}

// NameVariables gives each concept a variable of its own, as AMR does: its first letter, then a number from 2.
func (n *Node) NameVariables() {
	used := map[string]int{}
	n.Walk(func(n *Node) {
		if n.Concept == "" {
			return
		}
		letter := n.Concept[:1]
		if letter < "a" || letter > "z" {
			letter = "x"
		}
		used[letter]++
		if n.Name = letter; used[letter] > 1 {
			n.Name += strconv.Itoa(used[letter])
		}
	})
}

// ConceptOf spells a lemma as a concept, with nothing that PENMAN reserves: "Take off" is take-off.
func ConceptOf(lemma string) string {
	parts := strings.FieldsFunc(strings.ToLower(lemma), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	if len(parts) == 0 {
		return "thing"
	}
	return strings.Join(parts, "-")
}
