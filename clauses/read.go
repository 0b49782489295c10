package clauses

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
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
