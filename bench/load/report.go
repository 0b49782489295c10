package load

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Report is the measurements of one server.
type Report struct {
	Name         string        `json:"name"`
	Measurements []Measurement `json:"measurements"`
	// If there was a search: its limit on p99 in milliseconds, and the highest rate that met it.
	Limit   float64  `json:"p99_limit,omitzero"`
	Highest *float64 `json:"highest_rate,omitzero"`
}

const rowFormat = "%-15s %10v %10v %8v %8v %8v %8v %6v %6v  %s\n"

// WriteHeader starts a table.
func WriteHeader(w io.Writer) {
	fmt.Fprintf(w, rowFormat, "load", "requests/s", "inputs/s", "p50 ms", "p90", "p99", "p99.9", "429", "errors", "notes")
}

// WriteRow adds a measurement to a table.
func (m Measurement) WriteRow(w io.Writer) {
	var notes []string
	for _, stage := range slices.Sorted(maps.Keys(m.Stages)) {
		notes = append(notes, fmt.Sprintf("%s %.2f", stage, m.Stages[stage]))
	}
	if !m.Stable {
		notes = append(notes, "not stable")
	}
	if m.FirstError != "" {
		notes = append(notes, m.FirstError)
	}
	f := func(x float64) string { return fmt.Sprintf("%.1f", x) }
	ms := func(x float64) string { return fmt.Sprintf("%.2f", x) }
	fmt.Fprintf(w, rowFormat, m.Load, f(m.RequestsASecond), f(m.InputsASecond), ms(m.P50), ms(m.P90), ms(m.P99), ms(m.P999), m.Refused, m.Failed, strings.Join(notes, ", "))
}
