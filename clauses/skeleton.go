package clauses

import (
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/syntax"
)

var ambiguousRole = regexp.MustCompile(`:\w+(\|\w+)+`)

func parseTemplate(text string) (*amr.Node, error) {
	template, err := amr.Parse(text)
	if err != nil {
		return nil, err
	}
	leaves, variables := map[string]int{}, map[string]bool{}
	template.Walk(func(n *amr.Node) {
		if n.Concept != "" {
			variables[n.Name] = true
		} else if leaves[n.Name]++; len(n.Edges) > 0 && n.Name != "V1" && n.Name != "V2" {
			err = errors.New("only V1 and V2 can lack a concept")
		}
	})
	for name := range leaves {
		if variables[name] {
			err = errors.New("a variable cannot come twice")
		}
	}
	if leaves["V1"] != 1 || leaves["V2"] != 1 || ambiguousRole.MatchString(text) {
		err = errors.New("it must have V1 and V2, once each, and at most one ambiguous role")
	}
	return template, err
}

// Graph joins the relations of a sentence, whose senses are chosen, into one graph. It is nil if there are none.
// Relations that share no predicate are joined by "and".
func Graph(s syntax.Sentence, relations []Relation) *amr.Node {
	b := grapher{s: s, byV1: map[int][]Relation{}, built: map[int]bool{}}
	subordinate := map[int]bool{}
	for _, r := range relations {
		b.byV1[r.V1], subordinate[r.V2] = append(b.byV1[r.V1], r), true
	}
	graph := &amr.Node{Concept: "and"}
	for _, tops := range []bool{true, false} { // the second round is for relations that make a ring
		for _, r := range relations {
			if !b.built[r.V1] && subordinate[r.V1] != tops {
				graph.Edges = append(graph.Edges, amr.Edge{Role: "op" + strconv.Itoa(len(graph.Edges)+1), To: b.clause(r.V1)})
			}
		}
	}
	switch len(graph.Edges) {
	case 0:
		return nil
	case 1:
		graph = graph.Edges[0].To
	}
	graph.NameVariables()
	return graph
}

type grapher struct {
	s     syntax.Sentence
	byV1  map[int][]Relation
	built map[int]bool
}

// clause returns a predicate with all that is subordinate to it.
func (b grapher) clause(word int) *amr.Node {
	predicate := &amr.Node{Concept: amr.ConceptOf(b.s.Verb(word).Lemma)}
	if negated(b.s, word) {
		negate(predicate)
	}
	if b.built[word] {
		return predicate
	}
	b.built[word] = true

	// A skeleton with V1 at its top adds to the predicate. Any other wraps all there is so far.
	whole := predicate
	for _, r := range b.byV1[word] {
		template := r.templates[r.Sense]
		if template.Name == "V1" {
			fill(template, predicate, b.clause(r.V2))
		} else {
			whole = fill(template, whole, b.clause(r.V2))
		}
	}
	return whole
}

var minus = &amr.Node{Name: "-"}

// negate cancels a negation that is already there: "unless it is not" is "if it is".
func negate(n *amr.Node) {
	if i := slices.IndexFunc(n.Edges, func(e amr.Edge) bool { return e.To == minus }); i >= 0 {
		n.Edges = slices.Delete(n.Edges, i, i+1)
	} else {
		n.Edges = slices.Insert(n.Edges, 0, amr.Edge{Role: "polarity", To: minus})
	}
}

// fill copies a template around its two clauses, which gain the edges that it gives them.
func fill(template, v1, v2 *amr.Node) *amr.Node {
	n := &amr.Node{Name: template.Name, Concept: template.Concept}
	if n.Concept == "" && n.Name == "V1" {
		n = v1
	} else if n.Concept == "" && n.Name == "V2" {
		n = v2
	}
	for _, edge := range template.Edges {
		to := fill(edge.To, v1, v2)
		switch {
		case edge.Role == "polarity" && to.Name == "-":
			negate(n)
		case edge.Role == "cause": // a shorthand, which AMR's releases spell out
			n.Edges = append(n.Edges, amr.Edge{Role: "ARG1-of", To: &amr.Node{Concept: "cause-01", Edges: []amr.Edge{{Role: "ARG0", To: to}}}})
		case edge.Role == "cause-of":
			n.Edges = append(n.Edges, amr.Edge{Role: "ARG0-of", To: &amr.Node{Concept: "cause-01", Edges: []amr.Edge{{Role: "ARG1", To: to}}}})
		default:
			n.Edges = append(n.Edges, amr.Edge{Role: edge.Role, To: to})
		}
	}
	return n
}
