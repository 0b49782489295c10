package corpus

import (
	"cmp"
	"strings"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// ReadClauses reads JSON Lines of labelled clauses, and checks each.
func (r Reader) ReadClauses(paths ...string) (rows []clauses.Row, places []Place, err error) {
	type row struct {
		ID ID `json:"id"`
		clauses.Clause
		Sense string `json:"sense"`
	}
	for _, path := range paths {
		err := ReadJSONLines(r, path, func(row row, place Place) error {
			sense := clauses.Sense(strings.ToUpper(strings.TrimSpace(row.Sense)))
			if sense == "" {
				return fault.Invalid("sense", "is missing")
			}
			rows, places = append(rows, clauses.Row{ID: row.ID.text, Clause: row.Clause, Sense: sense}), append(places, place)
			return cmp.Or(CheckText("text", row.Text), row.Check())
		})
		if err != nil {
			return nil, nil, err
		}
	}
	if len(rows) == 0 {
		return nil, nil, errNone("clauses", paths)
	}
	return rows, places, nil
}
