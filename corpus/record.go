package corpus

import (
	"errors"
	"strings"
)

// record is the cells of one row of a table, quoted as in RFC 4180. encoding/csv would change the line ends
// within a cell, and so its offsets, and cannot tell a quotation in TSV from a quoted cell.
type record struct {
	cells  []string
	open   bool // the last line ended within quotes
	quoted strings.Builder
}

var (
	errStrayQuote = errors.New(`text follows a closing quote; within a quoted cell, a quote is written ""`)
	errOpenQuote  = errors.New("a quote that opens a cell is never closed")
)

// add reads one more line, with its line end.
func (r *record) add(line, separator string) error {
	for more := true; more; {
		var cell string
		if !r.open {
			line, r.open = strings.CutPrefix(line, `"`)
			if r.quoted.Reset(); !r.open {
				cell, line, more = cut(line, separator)
				r.cells = append(r.cells, withoutEnd(cell))
				continue
			}
		}
		for r.open {
			text, rest, closed := strings.Cut(line, `"`)
			if r.quoted.WriteString(text); !closed {
				return nil
			}
			if line, r.open = strings.CutPrefix(rest, `"`); r.open {
				r.quoted.WriteByte('"')
			}
		}
		if cell, line, more = cut(line, separator); !isBlank(cell) {
			return errStrayQuote
		}
		r.cells = append(r.cells, r.quoted.String())
	}
	return nil
}

// cut takes the space of a separator such as ", " to be optional.
func cut(line, separator string) (cell, rest string, more bool) {
	cell, rest, more = strings.Cut(line, separator[:1])
	return cell, strings.TrimPrefix(rest, separator[1:]), more
}

func withoutEnd(line string) string { return strings.TrimRight(line, "\r\n") }

// recordReader joins the lines below a header into rows.
//
// Programs often write TSV, or a single column, with no quoting, so that a quote there may be the text's own.
// It is taken so in a line that is a whole row by itself, unless it quotes a whole cell or opens one that
// the next line goes on with.
type recordReader struct {
	separator string
	width     int // of the header
	emit      func(cells []string, place Place) error

	record record
	start  Place
	bare   []string // the row's cells if its quotes are text, while that is possible
}

func (r *recordReader) add(line string, place Place) error {
	if r.record.open && r.bare != nil && r.width > 1 && r.bareCells(line) != nil {
		if err := r.finish(r.bare); err != nil {
			return err
		}
	}
	if r.record.open {
		r.bare = nil
	} else {
		r.start, r.bare = place, r.bareCells(line)
	}
	switch err := r.record.add(line, r.separator); {
	case err != nil && r.bare != nil:
		return r.finish(r.bare)
	case err != nil:
		return r.start.wrap(err)
	case r.record.quoted.Len() > maxLineBytes:
		return r.start.wrap(errOpenQuote)
	case r.record.open:
		return nil
	}
	return r.finish(r.record.cells)
}

func (r *recordReader) bareCells(line string) []string {
	if r.separator != "\t" && r.separator != noSeparator || strings.Count(line, r.separator) != r.width-1 {
		return nil
	}
	return strings.Split(withoutEnd(line), r.separator)
}

func (r *recordReader) finish(cells []string) error {
	r.record = record{}
	return r.start.wrap(r.emit(cells, r.start))
}

func (r *recordReader) close() error {
	switch {
	case !r.record.open:
		return nil
	case r.bare != nil:
		return r.finish(r.bare)
	}
	return r.start.wrap(errOpenQuote)
}
