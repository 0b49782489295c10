package corpus

import (
	"cmp"
	"strings"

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
	return fault.CheckString(field, text, MaxTextBytes)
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
