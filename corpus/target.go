package corpus

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// MaxTextBytes bounds one text. Tokenising takes a few hundred bytes of memory for each.
const MaxTextBytes = 1 << 20

// Target is one verb in a text. Start and End count code points, and End is exclusive.
type Target struct {
	ID         ID // optional
	Text       string
	Start, End int
	Lemma      string // optional
}

// CheckText refuses a text that the encoder cannot take.
func CheckText(field, text string) error {
	if text == "" {
		return fault.Invalid(field, "is empty")
	}
	return checkUTF8(field, text, MaxTextBytes)
}

func checkUTF8(field, text string, limit int) error {
	switch {
	case len(text) > limit:
		return fault.TooLarge(field, "has %d bytes, and the limit is %d", len(text), limit)
	case !utf8.ValidString(text):
		return fault.Invalid(field, "is not valid UTF-8")
	}
	return nil
}

// Bytes checks the target, and returns its offsets in bytes.
func (t Target) Bytes() (start, end int, err error) {
	if err := CheckText("text", t.Text); err != nil {
		return 0, 0, err
	}
	if t.Start < 0 {
		return 0, 0, fault.Invalid("start", "is negative")
	}
	if t.End <= t.Start {
		return 0, 0, fault.Invalid("end", "must be greater than start")
	}
	count := 0
	for offset := range t.Text {
		switch count {
		case t.Start:
			start = offset
		case t.End:
			return start, offset, nil
		}
		count++
	}
	if t.Start >= count {
		return 0, 0, fault.Invalid("start", "is %d and end is %d, but the text has %d code points", t.Start, t.End, count)
	}
	if t.End > count {
		return 0, 0, fault.Invalid("end", "is %d, but the text has %d code points", t.End, count)
	}
	return start, len(t.Text), nil
}

// Verb checks the target, and returns its lemma or else the marked word itself, in lower case.
func (t Target) Verb() (string, error) {
	start, end, err := t.Bytes()
	if err != nil {
		return "", err
	}
	if verb := cmp.Or(FoldLemma(t.Lemma), FoldLemma(t.Text[start:end])); verb != "" {
		return verb, nil
	}
	return "", ErrNoWord
}

// HasLemma reports whether the target came with its lemma.
func (t Target) HasLemma() bool { return strings.TrimSpace(t.Lemma) != "" }

// FoldLemma returns the one spelling under which a lemma's targets are grouped.
func FoldLemma(lemma string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(lemma)), " "))
}

// ErrNoWord reports a target that marks only spaces or control characters.
var ErrNoWord = fault.Invalid("start", "with end, marks no word")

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

func (r Row) checked() (Target, error) {
	target, err := r.Target()
	if err == nil {
		_, err = target.Verb()
	}
	return target, err
}
