package corpus

import "github.com/evoke-nlp/evoke/internal/fault"

// Row is a target as JSON has it.
type Row struct {
	ID    ID      `json:"id,omitzero"    doc:"Returned as it was sent. The default is the target's index."`
	Text  *string `json:"text"           nullable:"false"`
	Start *int    `json:"start"          nullable:"false" doc:"The verb's first code point, counted from 0."`
	End   *int    `json:"end"            nullable:"false" doc:"The code point after the verb."`
	Lemma string  `json:"lemma,omitzero" doc:"The analyser finds one that is missing."`
	Frame string  `json:"frame,omitzero" doc:"A gold label. Only a labelled inventory and an addition read it."`
}

// RowOf returns a target's row.
func RowOf(t Target, frame string) Row {
	return Row{ID: t.ID, Text: &t.Text, Start: &t.Start, End: &t.End, Lemma: t.Lemma, Frame: frame}
}

// Target returns the row's target, or says which field is missing.
func (r Row) Target() (Target, error) {
	switch {
	case r.Text == nil:
		return Target{}, fault.Invalid("text", "is missing")
	case r.Start == nil:
		return Target{}, fault.Invalid("start", "is missing")
	case r.End == nil:
		return Target{}, fault.Invalid("end", "is missing")
	}
	return Target{ID: r.ID, Text: *r.Text, Start: *r.Start, End: *r.End, Lemma: r.Lemma}, nil
}

// entry checks the row's target.
func (r Row) entry(place Place) (Entry, error) {
	target, err := r.Target()
	if err == nil {
		_, err = target.Verb()
	}
	return Entry{target, true, r.Frame, place}, err
}
