package inventory

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// ExportOptions say what to export.
type ExportOptions struct {
	// Format is "json" (the default), "csv" with a row for each example, or "units-csv" with one for each lexical unit.
	Format   string
	Examples *int // the most for each frame; nil for all
}

// exported is a frame with its places on the map.
type exported struct {
	Detail
	*Point
	LexicalUnits []exportedUnit    `json:"lexical_units"`
	Examples     []exportedExample `json:"examples"`
}

type exportedUnit struct {
	frames.LexicalUnit
	Point
}

type exportedExample struct {
	Example
	Point
}

// Export writes the frames, the largest first. It lets corrections through meanwhile, and fails if there is one.
func (inv *Inventory) Export(ctx context.Context, w io.Writer, options ExportOptions) error {
	page := Page{Limit: math.MaxInt}
	if options.Examples != nil {
		page.Limit = *options.Examples
	}
	if err := page.check(); err != nil {
		return err
	}
	each := func(use func(exported) error) error { return inv.eachExported(ctx, page, use) }
	switch options.Format {
	case "", "json":
		return inv.exportJSON(w, each)
	case "csv":
		return exportSheet(w, each, exampleColumns, exampleRows)
	case "units-csv":
		page.Limit = 0
		return exportSheet(w, each, unitColumns, unitRows)
	}
	return fault.Invalid("format", "must be json, csv or units-csv")
}

func (inv *Inventory) eachExported(ctx context.Context, page Page, use func(exported) error) error {
	l, err := inv.layOut(ctx)
	if err != nil {
		return err
	}
	read := func(do func(*view) error) error {
		return inv.read(func(v *view) error {
			if v.stamp != l.stamp {
				return inv.fault(fault.Conflicting, "was corrected during the export; export it again")
			}
			return do(v)
		})
	}
	var all []Frame
	err = read(func(v *view) (err error) {
		all, err = v.allFrames()
		return err
	})
	for i := 0; i < len(all) && err == nil; i++ {
		var d Detail
		err = errors.Join(context.Cause(ctx), read(func(v *view) (err error) {
			d, err = v.detail(all[i], page)
			return err
		}))
		if err == nil {
			err = use(l.export(d))
		}
	}
	return err
}

func (l *layout) export(d Detail) exported {
	f := exported{Detail: d}
	if point, ok := l.frames[d.ID]; ok {
		f.Point = &point
	}
	for _, unit := range d.LexicalUnits {
		f.LexicalUnits = append(f.LexicalUnits, exportedUnit{unit, l.units[unitKey{d.ID, unit.Lemma}]})
	}
	for _, example := range d.Examples {
		f.Examples = append(f.Examples, exportedExample{example, l.example(example)})
	}
	return f
}

type eachFrame func(use func(exported) error) error

func (inv *Inventory) exportJSON(w io.Writer, each eachFrame) error {
	summary, err := inv.Summary()
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(w)
	out := jsontext.NewEncoder(buffered)
	tokens := func(tokens ...jsontext.Token) (err error) {
		for _, token := range tokens {
			err = errors.Join(err, out.WriteToken(token))
		}
		return err
	}
	err = errors.Join(tokens(jsontext.BeginObject, jsontext.String("inventory")), json.MarshalEncode(out, summary), tokens(jsontext.String("frames"), jsontext.BeginArray))
	if err == nil {
		err = each(func(f exported) error { return json.MarshalEncode(out, f) })
	}
	if err != nil {
		return err
	}
	return errors.Join(tokens(jsontext.EndArray, jsontext.EndObject), buffered.Flush())
}
