package amr

import (
	"fmt"
	"regexp"
	"strings"
)

// Entry is a graph with its comment lines, as in AMR's releases.
type Entry struct {
	ID, Sentence string
	Tokens       []string // those that the graph is aligned to; nil in a corpus without alignments
	Graph        *Node
}

var (
	fieldStart = regexp.MustCompile(`(?:^#|\s)\s*::(\S+)`)
	// In a value, a line end would start a graph and two colons another field.
	reserved = regexp.MustCompile(`[\pZ\pC]+|::+`)
)

// ReadComment takes what it needs of a line such as "# ::id a.1 ::date 2015".
func (e *Entry) ReadComment(line string) {
	first := fieldStart.FindStringSubmatchIndex(line)
	if first == nil {
		return
	}
	switch value := strings.Fields(line[first[1]:]); line[first[2]:first[3]] {
	case "id":
		e.ID = strings.Join(value[:min(len(value), 1)], "")
	case "tok":
		e.Tokens = value
	}
}

// String writes the id, the sentence and the graph, and a blank line.
func (e Entry) String() string {
	plain := func(value string) string {
		return reserved.ReplaceAllStringFunc(value, func(found string) string {
			if found[0] == ':' {
				return strings.Join(strings.Split(found, ""), " ")
			}
			return " "
		})
	}
	return fmt.Sprintf("# ::id %s\n# ::snt %s\n%s\n\n", plain(e.ID), plain(e.Sentence), e.Graph.Format("    "))
}
