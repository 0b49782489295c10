package corpus

import (
	"errors"
	"fmt"
	"strings"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// wrap says where an error arose, if there is one.
func (p Place) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p, err)
}

// Locate rewrites an error that names an input by its index, so that it names the input's file and line, if it has them.
func Locate(err error, placeOf func(index int) Place) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.List != "" && placeOf(e.Index) != (Place{}) {
		return fault.New(e.Kind, "", "%v", placeOf(e.Index).wrap(fault.In("", 0, e)))
	}
	return err
}

// errNone reports files that have nothing of what is wanted.
func errNone(wanted string, paths []string) error {
	return fmt.Errorf("no %s in %s", wanted, strings.Join(paths, ", "))
}
