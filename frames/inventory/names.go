package inventory

import (
	"strings"
	"unicode"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

func (v *view) names() (frames.Names, error) {
	all, err := database.Column[string](v, `SELECT name FROM frames`)
	taken := frames.Names{}
	for _, name := range all {
		taken[name] = true
	}
	return taken, err
}

// The limits on what users write, in bytes.
const (
	MaxName       = 200
	MaxDefinition = 64 << 10
)

// CheckLabel refuses what cannot be a frame's name.
func CheckLabel(field, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fault.Invalid(field, "is missing")
	case strings.ContainsFunc(name, unicode.IsControl):
		return fault.Invalid(field, "must be one line of text")
	}
	return fault.CheckString(field, name, MaxName)
}

// freeName returns a name without the spaces around it, if no frame but its owner has it.
func (v *view) freeName(field, name string, owner int) (string, error) {
	name = strings.TrimSpace(name)
	if err := CheckLabel(field, name); err != nil {
		return "", err
	}
	if frames.LooksLikeID(name) {
		return "", fault.Invalid(field, "cannot be a number, which would be taken for an id")
	}
	others, err := database.Column[int](v, `SELECT id FROM frames WHERE name = ? AND id != ?`, name, owner)
	if len(others) > 0 {
		return "", fault.New(fault.Conflicting, field, "frame %d is already called %q; merge joins two frames", others[0], name)
	}
	return name, err
}
