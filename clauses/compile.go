package clauses

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/syntax"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

func compileShape(family string, lines []located) (*shape, error) {
	if len(lines) == 0 {
		return nil, fmt.Errorf("the family %q has an empty shape", family)
	}
	nodes := make([]pattern.Node, len(lines))
	for i, line := range lines {
		var err error
		if nodes[i], err = pattern.ParseLine(line.text); err != nil {
			return nil, line.errorf("%w", err)
		}
	}
	p, err := pattern.Compile(nodes)
	if bad, ok := errors.AsType[*pattern.NodeError](err); ok {
		return nil, lines[bad.Node].errorf("%w", bad.Err)
	} else if err != nil {
		return nil, lines[0].errorf("a shape %w", err)
	}
	s := &shape{Pattern: p, v1: p.Index("V1"), v2: p.Index("V2"), uses: map[string][]use{}}
	if c, d := p.Index("C"), p.Index("D"); c >= 0 {
		s.anchors = slices.DeleteFunc([]int{c, d}, func(node int) bool { return node < 0 })
	}
	for _, node := range append([]int{s.v1, s.v2}, s.anchors...) {
		if node < 0 || !p.Required(node) {
			return nil, lines[0].errorf("a shape needs V1 and V2, and neither they nor C and D can be optional or negated")
		}
	}
	return s, nil
}

func (e entry) compile(families map[string][]*shape) (*Construction, error) {
	c := &Construction{Name: e.Name.text, Skeleton: e.Skeleton.text, Examples: e.Examples}
	shapes := families[e.Family.text]
	if len(shapes) == 0 {
		return nil, cmp.Or(e.Family, e.Name).errorf("the family must be one of %s", strings.Join(slices.Sorted(maps.Keys(families)), ", "))
	}
	if e.Connectives == nil {
		e.Connectives = []located{e.Name}
	}
	for _, written := range e.Connectives {
		for _, with := range spellings(written.text) {
			if slices.ContainsFunc(shapes, func(s *shape) bool { return len(s.anchors) != len(with) }) {
				return nil, written.errorf("the family %s takes connectives of %d parts, with %s between two", e.Family.text, len(shapes[0].anchors), gap)
			}
			for _, s := range shapes {
				s.add(c, with)
			}
			c.connectives = append(c.connectives, with)
		}
	}
	return c, e.compileSenses(c)
}

// spellings returns a connective with and without each word in brackets.
func spellings(written string) (all []connective) {
	const mostSpellings = 64
	variants := []string{""}
	for word := range strings.FieldsSeq(syntax.Fold(written)) {
		bare, count := strings.Trim(word, "()"), len(variants)
		if bare != word && count < mostSpellings {
			variants = append(variants, variants...)
		}
		for i := range count {
			variants[i] += " " + bare
		}
	}
	for _, variant := range variants {
		var c connective
		for run := range strings.SplitSeq(variant, gap) {
			if words := strings.Fields(run); len(words) > 0 {
				c = append(c, words)
			}
		}
		all = append(all, c)
	}
	return all
}

// compileSenses takes the candidates from a role such as :cause|time, or else the entry's one sense.
func (e entry) compileSenses(c *Construction) error {
	c.templates = map[Sense]*amr.Node{}
	skeleton := cmp.Or(e.Skeleton, located{line: e.Name.line})
	written := map[Sense]located{}
	if roles := ambiguousRole.FindString(skeleton.text); roles != "" {
		for role := range strings.SplitSeq(roles[1:], "|") {
			sense, ok := senseOfRole[role]
			if _, twice := written[sense]; !ok || twice {
				return skeleton.errorf("an ambiguous role has only cause, condition, concession and time, each once")
			}
			c.Candidates = append(c.Candidates, sense)
			written[sense] = located{strings.Replace(skeleton.text, roles, ":"+role, 1), skeleton.line}
		}
		if _, ok := e.Resolved[Other]; ok {
			c.Candidates = append(c.Candidates, Other)
		}
	}
	if (c.Candidates == nil) == (e.Sense.text == "") {
		return e.Name.errorf("a construction needs either a sense, or a skeleton with a role such as :cause|time")
	} else if c.Candidates == nil {
		sense := Sense(strings.ToUpper(e.Sense.text))
		c.Candidates, written[sense] = []Sense{sense}, skeleton
	}
	maps.Copy(written, e.Resolved)
	for _, sense := range slices.Sorted(maps.Keys(written)) {
		var err error
		if !slices.Contains(c.Candidates, sense) {
			return written[sense].errorf("%s is not among the construction's senses", sense)
		} else if c.templates[sense], err = parseTemplate(written[sense].text); err != nil {
			return written[sense].errorf("the skeleton: %w", err)
		}
	}
	return nil
}
