package inventory

import (
	"io"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/internal/sheet"
)

func exportSheet(w io.Writer, each eachFrame, columns []any, rows func(sheet.Writer, exported)) error {
	out := sheet.NewWriter(w)
	out.Row(columns...)
	err := each(func(f exported) error {
		rows(out, f)
		return out.Flush() // to stop once the reader has gone
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

var exampleColumns = []any{"frame_id", "frame", "framenet", "lemma", "text", "start", "end", "id", "example", "source", "source_start", "typicality", "x", "y"}

// exampleRows are also labelled targets, from which an inventory can be built again.
func exampleRows(out sheet.Writer, f exported) {
	for _, e := range f.Examples {
		out.Row(slices.Concat([]any{f.ID, f.Name, f.NearestOrNew(), e.Lemma}, sheet.Marked(e.Text, e.Start, e.End),
			[]any{e.TargetID.String(), e.ID, e.Source, e.Offset + e.Start, e.Typicality, e.X, e.Y})...)
	}
}

var unitColumns = []any{"frame_id", "frame", "framenet", "lemma", "count", "x", "y", "definition", "subjects", "objects", "prepositions"}

func unitRows(out sheet.Writer, f exported) {
	for _, u := range f.LexicalUnits {
		out.Row(f.ID, f.Name, f.NearestOrNew(), u.Lemma, u.Count, u.X, u.Y, f.Definition, Words(f.Subjects), Words(f.Objects), Words(f.Prepositions))
	}
}

// NearestOrNew returns the FrameNet frame as a table shows it.
func (f Frame) NearestOrNew() string {
	if f.New {
		return "(new)"
	}
	return f.FrameNet
}

// Words lists the counted words.
func Words(counts []Count) string {
	words := make([]string, len(counts))
	for i, c := range counts {
		words[i] = c.Word
	}
	return strings.Join(words, ", ")
}
