package clauses

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/evoke-nlp/evoke/clauses/amr"
	"github.com/evoke-nlp/evoke/syntax"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

// gap parts the two runs of a connective.
const gap = "..."

type lexiconFile struct {
	Families      map[string][][]located `yaml:"families"` // shapes, each a list of nodes
	Constructions []entry                `yaml:"constructions"`
}

type entry struct {
	Name        located           `yaml:"name"`
	Connectives []located         `yaml:"connectives"`
	Family      located           `yaml:"family"`
	Sense       located           `yaml:"sense"`
	Skeleton    located           `yaml:"skeleton"`
	Resolved    map[Sense]located `yaml:"resolved"`
	Examples    []string          `yaml:"examples"`
}

// located is a string with its line. The zero value is one that was left out.
type located struct {
	text string
	line int
}

func (l *located) UnmarshalYAML(node *yaml.Node) error {
	l.line = node.Line
	return node.Decode(&l.text)
}

func (l located) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: "+format, append([]any{l.line}, args...)...)
}

// ParseLexicon reads one or more files in the format of BuiltInFile. A later file can use the families of an
// earlier one, and replaces any family or construction of the same name. An error names its line.
func ParseLexicon(files ...[]byte) (*Lexicon, error) {
	families, entries := map[string][][]located{}, map[string]entry{}
	for _, content := range files {
		file, err := decodeLexicon(content)
		if err != nil {
			return nil, err
		}
		maps.Copy(families, file.Families)
		for _, e := range file.Constructions {
			entries[e.Name.text] = e
		}
	}

	l, shapes, bySource := &Lexicon{}, map[string][]*shape{}, map[string]*shape{}
	for _, family := range slices.Sorted(maps.Keys(families)) {
		for _, nodes := range families[family] {
			source := fmt.Sprint(nodes) // families that share a shape by a YAML alias match it once
			if bySource[source] == nil {
				s, err := compileShape(family, nodes)
				if err != nil {
					return nil, err
				}
				bySource[source], l.shapes = s, append(l.shapes, s)
			}
			shapes[family] = append(shapes[family], bySource[source])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		c, err := entries[name].compile(shapes)
		if err != nil {
			return nil, err
		}
		l.Constructions = append(l.Constructions, c)
	}
	return l, nil
}

func decodeLexicon(content []byte) (file lexiconFile, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil {
		return file, errors.New(plainWords.Replace(err.Error()))
	}
	if decoder.Decode(new(yaml.Node)) == nil {
		return file, errors.New("it has a second YAML document, after a line of ---")
	}
	seen := map[string]bool{}
	for i, e := range file.Constructions {
		if e.Name.text == "" {
			return file, located{line: max(e.Family.line, e.Skeleton.line)}.errorf("construction %d has no name", i+1)
		} else if seen[e.Name.text] {
			return file, e.Name.errorf("%q names an earlier construction too", e.Name.text)
		}
		seen[e.Name.text] = true
	}
	return file, nil
}

// plainWords keeps Go's types out of the decoder's messages.
var plainWords = strings.NewReplacer("yaml: unmarshal errors:\n  ", "", "yaml: ", "", "EOF", "it is empty",
	"found character that cannot start any token", "YAML allows no tab, ` or @ to start a value, here or on the next line",
	" not found in type clauses.entry", " is not known", " not found in type clauses.lexiconFile", " is not known")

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
