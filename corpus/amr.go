package corpus

import (
	"fmt"
	"strings"

	"github.com/evoke-nlp/evoke/clauses/amr"
)

// ReadAlignedAMR reads files in the format of AMR's releases, whose graphs must be aligned to a "# ::tok" line.
func (r Reader) ReadAlignedAMR(paths ...string) (entries []amr.Entry, err error) {
	err = r.eachFile(paths, func(f file) error {
		return f.eachAlignedAMR(func(entry amr.Entry) { entries = append(entries, entry) })
	})
	if err == nil && len(entries) == 0 {
		err = errNone("graphs", paths)
	}
	return entries, err
}

func (f file) eachAlignedAMR(use func(amr.Entry)) error {
	var entry amr.Entry
	var graph strings.Builder
	var start, last Place
	finish := func() (err error) {
		if graph.Len() == 0 {
			return nil
		}
		if entry.Graph, err = amr.Parse(graph.String()); err != nil {
			return fmt.Errorf("the graph from line %d: %w", start.Line, err)
		}
		if entry.Tokens == nil {
			return fmt.Errorf(`the graph from line %d has no "# ::tok" line; use a release with alignments`, start.Line)
		}
		use(entry)
		entry, graph = amr.Entry{}, strings.Builder{}
		return nil
	}
	err := f.eachLine(func(line []byte, place Place) error {
		if line[0] == '#' || line[0] == '(' && place.Line > last.Line+1 {
			if err := finish(); err != nil {
				return err
			}
		}
		if last = place; line[0] == '#' {
			entry.ReadComment(string(line))
			return nil
		}
		if graph.Len() == 0 {
			start = place
		}
		graph.WriteString(string(line) + " ")
		return nil
	})
	if err != nil {
		return err
	}
	return last.wrap(finish())
}
