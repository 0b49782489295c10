package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// printable keeps users' text on its line, and from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

// table aligns its columns when it is flushed.
type table struct{ *tabwriter.Writer }

func newTable(w io.Writer) table { return table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

func (t table) row(values ...any) {
	cells := make([]string, len(values))
	for i, value := range values {
		cells[i] = printable(fmt.Sprint(value))
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
}
