package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// noSeparator is that of a table of one column, whose commas are text. No line has it.
const noSeparator = "\x00"

var separators = []string{"\t", ",", ";", "|", noSeparator}

// mostTitleLines may stand above a header.
const mostTitleLines = 20

// header finds the separator, if any, under which a line has a cell that names the text column.
func (f file) header(line string) (names []string, separator string) {
	for _, separator := range separators {
		var r record
		if r.add(line, separator) == nil && !r.open && slices.ContainsFunc(r.cells, f.isTextColumn) {
			if len(r.cells) > 1 && strings.HasPrefix(r.cells[1], " ") {
				separator += " "
			}
			return r.cells, separator
		}
	}
	return nil, ""
}

// startsTable looks for a header that could not be prose, unless the user has named a column of standard input.
func (f file) startsTable(start string) bool {
	lines := strings.FieldsFunc(start, func(r rune) bool { return r == '\r' || r == '\n' })
	return slices.ContainsFunc(lines[:min(len(lines), mostTitleLines+1)], func(line string) bool {
		names, _ := f.header(line)
		return columns(names) > 1 || names != nil && f.textColumn != "" && f.id == stdinID
	})
}

// columns counts cells up to the last that is filled. It finds one in prose, which has spaces after its commas.
func columns(cells []string) (count int) {
	for i, cell := range cells {
		if !isBlank(cell) {
			if count = i + 1; cell[0] == ' ' {
				return 1
			}
		}
	}
	return count
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// eachTableRow gives each row of CSV or TSV as a JSON object of strings.
func (f file) eachTableRow(use func([]byte, Place) error) error {
	var names, above []string
	var rows recordReader
	rows.emit = func(cells []string, place Place) error {
		if !slices.ContainsFunc(cells, func(cell string) bool { return !isBlank(cell) }) || slices.Equal(cells, names) {
			return nil // files that were joined with cat repeat their header
		}
		object, err := f.tableObject(names, cells)
		if err != nil {
			return err
		}
		return use(object, place)
	}
	noHeader := func() error {
		return fmt.Errorf("%s: no column is named %q, and the first line is %.80q; add a header, or name the column with --text-column",
			f.name, f.textName(), above[0])
	}
	err := f.eachRawLine(func(raw []byte, place Place) error {
		line := string(raw)
		if names != nil {
			return rows.add(line, place)
		}
		if names, rows.separator = f.header(line); names == nil && !isBlank(line) {
			above = append(above, strings.TrimSpace(line))
		}
		// Below a line as wide as itself, this is no header but a row that happens to say "text".
		isRow := func(line string) bool { return columns(strings.Split(line, rows.separator)) >= max(columns(names), 2) }
		if rows.width = len(names); len(above) > mostTitleLines || names != nil && slices.ContainsFunc(above, isRow) {
			return noHeader()
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case names == nil && above != nil:
		return noHeader()
	}
	return rows.close()
}

// tableObject leaves out empty cells, but for the text.
func (f file) tableObject(names, cells []string) ([]byte, error) {
	fields := map[string]string{}
	for i, cell := range cells {
		if i >= len(names) {
			if isBlank(cell) {
				continue
			}
			return nil, fmt.Errorf("the row has %d cells, and the header %d; a cell with a separator in it needs quotes", len(cells), len(names))
		}
		name := strings.ToLower(strings.TrimSpace(names[i]))
		if f.isTextColumn(name) {
			name = "text"
		} else if cell = strings.TrimSpace(cell); cell == "" || !slices.Contains(otherColumns, name) {
			continue
		}
		if _, taken := fields[name]; taken {
			return nil, fault.Invalid(names[i], "names two columns")
		}
		fields[name] = cell
	}
	return json.Marshal(fields)
}

var otherColumns = []string{"id", "start", "end", "lemma", "frame"}
