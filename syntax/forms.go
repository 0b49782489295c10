package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold returns a form in lower case, with typewriter quotes.
func Fold(form string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '‘', '’', '´', '`':
			return '\''
		case '“', '”', '„':
			return '"'
		}
		return unicode.ToLower(r)
	}, form)
}

// Shape is how a form is capitalised.
type Shape int

// The shapes.
const (
	Uncased Shape = iota // no letter that has a case
	Lower
	Title
	Upper
	Mixed
	Shapes // how many there are
)

// ShapeOf returns the shape of a form. A single capital is Title.
func ShapeOf(form string) Shape {
	var upper, lower int
	for _, r := range form {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	first, _ := utf8.DecodeRuneInString(form)
	switch {
	case upper+lower == 0:
		return Uncased
	case upper == 0:
		return Lower
	case upper == 1 && unicode.IsUpper(first):
		return Title
	case lower == 0:
		return Upper
	default:
		return Mixed
	}
}
