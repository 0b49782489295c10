// Package fault describes what is wrong with a caller's input, and where.
package fault

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is the caller's fault, not ours. Its text never quotes the texts that the caller sent.
type Error struct {
	List  string // the list that holds the input at fault, such as "targets"; empty if no one input is
	Index int    // the input's place in List
	Field string // within the input, or else within the request; may be empty

	Reason string
	Kind   Kind
}

// Kind is what is wrong.
type Kind int

// The kinds.
const (
	Malformed   Kind = iota
	Oversized        // well formed, and past a limit
	Absent           // it names something that is not there
	Conflicting      // it cannot be done in the present state
	Forbidden
)

// New reports a fault of any kind.
func New(kind Kind, field, format string, args ...any) *Error {
	return &Error{Field: field, Reason: fmt.Sprintf(format, args...), Kind: kind}
}

// Invalid reports a malformed field.
func Invalid(field, format string, args ...any) *Error {
	return New(Malformed, field, format, args...)
}

// TooLarge reports a field that is past a limit.
func TooLarge(field, format string, args ...any) *Error {
	return New(Oversized, field, format, args...)
}

// CheckString refuses a field that has more than so many bytes, or is not UTF-8.
func CheckString(field, text string, limit int) error {
	switch {
	case len(text) > limit:
		return TooLarge(field, "has %d bytes, and the limit is %d", len(text), limit)
	case !utf8.ValidString(text):
		return Invalid(field, "is not valid UTF-8")
	}
	return nil
}

// In says which input of a list a fault is in. It returns any other error, or nil, unchanged.
func In(list string, index int, err error) error {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	placed := *e
	placed.List, placed.Index = list, index
	return &placed
}

// Renumber corrects the index in a fault that was found among some of the inputs, given the place of each among all.
func Renumber(err error, among func(index int) int) error {
	if e, ok := errors.AsType[*Error](err); ok && e.List != "" {
		return In(e.List, among(e.Index), e)
	}
	return err
}

// Error reads like "targets[3].start: is missing".
func (e *Error) Error() string {
	path := e.Field
	if e.List != "" {
		path = strings.TrimSuffix(e.List+"["+strconv.Itoa(e.Index)+"]."+e.Field, ".")
	}
	if path == "" {
		return e.Reason
	}
	return path + ": " + e.Reason
}
