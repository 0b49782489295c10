// Package pattern finds patterns in dependency trees. It reads those of spaCy's DependencyMatcher,
// and adds optional and negated nodes.
//
// As in spaCy, each node but the first hangs from one earlier node, and two nodes may match one word.
// So whether a pattern matches takes time in proportion to its nodes times the sentence's words.
package pattern

import (
	"errors"
	"fmt"
	"slices"
)

// MaxNodes bounds a pattern.
const MaxNodes = 64

// Node is one word of a pattern, as JSON has it.
type Node struct {
	Left       string         `json:"LEFT_ID,omitzero" doc:"An earlier node. The first node has none."`
	Operator   string         `json:"REL_OP,omitzero"  doc:"How this node stands to that one."`
	Name       string         `json:"RIGHT_ID"`
	Attributes map[string]any `json:"RIGHT_ATTRS"`
	Quantifier string         `json:"OP,omitzero"      enum:"?,!" doc:"? makes the node optional, and ! forbids it, each with all that hangs from it."`
}

// Pattern is safe for concurrent use.
type Pattern struct {
	nodes  []node
	needed []*sketch // a sentence that matches has a value from each
}

type node struct {
	Node
	left          int
	walk, inverse func(*Tree, int, func(int) bool)
	tests         []test
}

// Compile checks a pattern. Its errors name the node, counted from 0.
func Compile(nodes []Node) (*Pattern, error) {
	if len(nodes) == 0 || len(nodes) > MaxNodes {
		return nil, fmt.Errorf("must have from 1 to %d nodes", MaxNodes)
	}
	p := &Pattern{}
	for i, n := range nodes {
		if err := p.add(n); err != nil {
			return nil, &NodeError{i, err}
		}
	}
	return p, nil
}

// NodeError is a mistake in one node of a pattern.
type NodeError struct {
	Node int
	Err  error
}

func (e *NodeError) Error() string { return fmt.Sprintf("node %d: %v", e.Node, e.Err) }

func (p *Pattern) add(n Node) error {
	operator, known := operators[n.Operator]
	left := p.Index(n.Left)
	switch {
	case n.Name == "" || n.Attributes == nil:
		return errors.New("needs RIGHT_ID and RIGHT_ATTRS")
	case p.Index(n.Name) >= 0:
		return fmt.Errorf("%.40q names an earlier node too", n.Name)
	case len(p.nodes) == 0:
		if n.Left != "" || n.Operator != "" || n.Quantifier != "" {
			return errors.New("the first node cannot have LEFT_ID, REL_OP or OP")
		}
	case n.Left == "" || n.Operator == "":
		return errors.New("needs LEFT_ID and REL_OP, as does every node but the first")
	case left < 0:
		return fmt.Errorf("hangs from %.40q, which is no earlier node", n.Left)
	case !known:
		return fmt.Errorf("%.40q is not an operator", n.Operator)
	case n.Quantifier != "" && n.Quantifier != "?" && n.Quantifier != "!":
		return errors.New(`OP must be "?" or "!"`)
	}
	tests, err := compileAttributes(n.Attributes)
	p.nodes = append(p.nodes, node{n, left, operator.walk, operators[operator.inverse].walk, tests})
	if p.Required(len(p.nodes) - 1) {
		p.needed = append(p.needed, sketchesOf(n.Attributes)...)
	}
	return err
}

// Index returns the place of a node in the pattern and in its matches, or -1.
func (p *Pattern) Index(name string) int {
	return slices.IndexFunc(p.nodes, func(n node) bool { return n.Name == name })
}

// Required reports whether a node has a word in every match.
func (p *Pattern) Required(node int) bool {
	return node == 0 || p.nodes[node].Quantifier == "" && p.Required(p.nodes[node].left)
}

// Len returns how many nodes the pattern has.
func (p *Pattern) Len() int { return len(p.nodes) }

// Name returns that of a node.
func (p *Pattern) Name(node int) string { return p.nodes[node].Name }
