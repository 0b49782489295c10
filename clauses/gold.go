package clauses

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/syntax"
)

// Aligned is an entry of an AMR corpus, ready to label the relations in its Text.
type Aligned struct {
	Text     string
	starts   []int // of each token in Text
	concepts map[string]string
	byToken  map[int][]string // variables
	edges    []triple
}

// triple is an edge between variables, in its plain direction.
type triple struct{ from, role, to string }

var (
	markup    = regexp.MustCompile(`^</?[a-z]+.*>?$|^\w+=".*">?$`)
	protected = regexp.MustCompile(`^@?([^\w@]+)@?$`) // as in @-@
)

// Align indexes an entry.
func Align(entry amr.Entry) *Aligned {
	a := &Aligned{concepts: map[string]string{}, byToken: map[int][]string{}}
	var text strings.Builder
	length := 0
	for _, token := range entry.Tokens {
		if a.starts = append(a.starts, length); !markup.MatchString(token) {
			token = protected.ReplaceAllString(token, "$1") + " "
			text.WriteString(token)
			length += utf8.RuneCountInString(token)
		}
	}
	a.Text = text.String()
	entry.Graph.Walk(func(n *amr.Node) {
		if n.Concept != "" {
			a.concepts[n.Name] = n.Concept
		}
		for _, token := range n.Tokens {
			a.byToken[token] = append(a.byToken[token], n.Name)
		}
		for _, edge := range n.Edges {
			if role, inverse := strings.CutSuffix(edge.Role, "-of"); inverse {
				a.edges = append(a.edges, triple{edge.To.Name, role, n.Name})
			} else {
				a.edges = append(a.edges, triple{n.Name, role, edge.To.Name})
			}
		}
	})
	return a
}

// reified gives the concepts that stand for a role, with their roles for V1 and V2.
var reified = map[string]struct {
	sense  Sense
	v1, v2 string
}{
	"cause-01":           {Cause, "ARG1", "ARG0"},
	"have-condition-91":  {Condition, "ARG1", "ARG2"},
	"have-concession-91": {Concession, "ARG1", "ARG2"},
}

// GoldSense reads a relation's sense from the edge between the nodes that are aligned to its predicates.
func (a *Aligned) GoldSense(s syntax.Sentence, r Relation) (Sense, bool) {
	v1, v2 := a.nodes(s[r.V1]), a.nodes(s[r.V2])
	for _, e := range a.edges {
		if sense, ok := senseOfRole[e.role]; ok && v1[e.from] && v2[e.to] {
			return sense, true
		}
		if c, ok := reified[a.concepts[e.from]]; ok && e.role == c.v2 && v2[e.to] &&
			slices.ContainsFunc(a.edges, func(other triple) bool { return other.from == e.from && other.role == c.v1 && v1[other.to] }) {
			return c.sense, true
		}
	}
	return "", false
}

var modals = []string{"possible-01", "obligate-01", "recommend-01", "likely-01"}

// nodes returns the variables aligned to a word, and those that only wrap them, such as "and", "even-if" or a modal.
func (a *Aligned) nodes(word syntax.Word) map[string]bool {
	token, _ := slices.BinarySearch(a.starts, word.Start+1)
	nodes := map[string]bool{}
	for _, variable := range a.byToken[token-1] {
		nodes[variable] = true
	}
	for range 2 {
		for _, e := range a.edges {
			if nodes[e.to] && (strings.HasPrefix(e.role, "op") || e.role == "ARG1" && slices.Contains(modals, a.concepts[e.from])) {
				nodes[e.from] = true
			}
		}
	}
	return nodes
}
