package amr

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxDepth is several times that of the deepest graph in a corpus.
const maxDepth = 200

// A symbol is a bracket, a slash, a quoted string or a run of other characters, perhaps with an alignment such as ~e.4,5.
var symbol = regexp.MustCompile(`^\s*([()/]|"(?:[^"\\]|\\.)*"|[^\s()/"~]+)(?:~(?:[a-z]\.?)?(\d+(?:,\d+)*))?`)

// Parse reads one graph. A node may lack its concept, as in the template (V1 :time V2).
func Parse(text string) (*Node, error) {
	p := &parser{rest: text}
	if p.next(); p.symbol != "(" {
		return nil, errors.New("a graph must start with (")
	}
	n, err := p.node(1)
	if err == nil && (p.symbol != "" || strings.TrimSpace(p.rest) != "") {
		return nil, p.expected("the end of the graph")
	}
	return n, err
}

type parser struct {
	symbol, alignment string // the current ones; empty at the end, or where no symbol can start
	rest              string
}

func (p *parser) next() {
	p.symbol, p.alignment = "", ""
	if parts := symbol.FindStringSubmatch(p.rest); parts != nil {
		p.symbol, p.alignment, p.rest = parts[1], parts[2], p.rest[len(parts[0]):]
	}
}

func (p *parser) expected(what string) error {
	return fmt.Errorf("expected %s at %.30q", what, strings.TrimSpace(p.symbol+p.rest))
}

// atom takes a variable, a concept or a constant.
func (p *parser) atom(what string) (text string, tokens []int, err error) {
	if p.symbol == "" || strings.ContainsAny(p.symbol[:1], "()/:") {
		return "", nil, p.expected(what)
	}
	for number := range strings.SplitSeq(p.alignment, ",") {
		if token, err := strconv.Atoi(number); err == nil {
			tokens = append(tokens, token)
		}
	}
	defer p.next()
	return p.symbol, tokens, nil
}

func (p *parser) node(depth int) (n *Node, err error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("the graph is nested more than %d deep", maxDepth)
	}
	n = &Node{}
	if p.symbol != "(" {
		n.Name, _, err = p.atom("a value")
		return n, err
	}
	p.next()
	if n.Name, _, err = p.atom("a variable"); err != nil {
		return nil, err
	}
	if p.symbol == "/" {
		p.next()
		if n.Concept, n.Tokens, err = p.atom("a concept"); err != nil {
			return nil, err
		}
	}
	for len(p.symbol) > 1 && p.symbol[0] == ':' {
		edge := Edge{Role: p.symbol[1:]}
		p.next()
		if edge.To, err = p.node(depth + 1); err != nil {
			return nil, err
		}
		n.Edges = append(n.Edges, edge)
	}
	if p.symbol != ")" {
		return nil, p.expected("a role or )")
	}
	p.next()
	return n, nil
}
