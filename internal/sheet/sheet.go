// Package sheet writes CSV in which users' text stays text.
package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
)

// Guard puts an apostrophe before text that a spreadsheet would run as a formula.
func Guard(text string) string {
	if start := strings.TrimLeft(text, " \n"); start != "" && strings.ContainsRune("=+-@\t\r", rune(start[0])) {
		return "'" + text
	}
	return text
}

// Writer guards every cell that is a string. Other values are written as fmt prints them, and nil as nothing.
type Writer struct{ csv *csv.Writer }

// NewWriter returns one that is buffered.
func NewWriter(w io.Writer) Writer { return Writer{csv.NewWriter(w)} }

// Row writes one. Flush reports any error.
func (w Writer) Row(values ...any) {
	cells := make([]string, len(values))
	for i, value := range values {
		if text, ok := value.(string); ok {
			cells[i] = Guard(text)
		} else if value != nil {
			cells[i] = fmt.Sprint(value)
		}
	}
	_ = w.csv.Write(cells)
}

// Flush writes what is buffered.
func (w Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// Marked returns the cells for a text with a span in it, which still fits the text once that is guarded.
func Marked(text string, start, end int) []any {
	shift := len(Guard(text)) - len(text)
	return []any{text, start + shift, end + shift}
}
