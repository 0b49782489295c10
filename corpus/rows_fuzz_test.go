package corpus

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func FuzzClauseRows(f *testing.F) {
	f.Add(`{"id":1,"text":"Zoë left if we did","connective":"if","main":[[0,8]],"subordinate":[[12,14],[15.0,"18"]],"sense":"cond"}`, "")
	f.Add(`{"Sentence":"a, b","main":[[0,1]],"subordinate":[[3,4]],"sense":"TIME"}`+"\r\n", "sentence")
	f.Fuzz(func(t *testing.T, content, textColumn string) {
		rows, _, _ := Reader{Stdin: strings.NewReader(content), TextColumn: textColumn}.ReadClauses("-")
		for _, row := range rows {
			if pair := row.Pair(); pair.Main == "" || pair.Subordinate == "" || row.Sense == "" {
				t.Fatalf("accepted %+v", row)
			}
		}
	})
}

func FuzzAssignments(f *testing.F) {
	f.Add(`{"id":"b","frame":7}` + "\n" + `{"id":1,"frame":"Giving"}` + "\n" + `{"ID":"b","frame":1.0}`)
	input := []Entry{{Target: Target{ID: NewID("1")}}, {Target: Target{ID: NewID("b")}}, {Target: Target{ID: NewID("b")}}}
	f.Fuzz(func(t *testing.T, content string) {
		frames, err := Reader{Stdin: strings.NewReader(content)}.ReadAssignments("-", input)
		if err == nil && (len(frames) != len(input) || slices.Contains(frames, "")) {
			t.Fatalf("accepted %q", frames)
		}
	})
}

// Whatever another writer of RFC 4180 puts in a cell comes back.
func FuzzTableCells(f *testing.F) {
	f.Add("a, \"b\"\nc", "\"", uint8(0))
	f.Add(" a\tb", "x;y", uint8(1))
	f.Fuzz(func(t *testing.T, text, note string, separator uint8) {
		if !utf8.ValidString(text) || !utf8.ValidString(note) || strings.Contains(text+note, "\x00") || strings.Contains(text, "\r") {
			t.Skip("not a cell that is kept as it is")
		}
		var content strings.Builder
		writer := csv.NewWriter(&content)
		writer.Comma = rune(",\t;|"[separator%4])
		if cells := text + note; writer.Comma == '\t' && strings.Contains(cells, "\t") && strings.ContainsAny(cells, "\r\n") {
			t.Skip("its first line may be a whole row of TSV without quoting")
		}
		testkit.Must(t, writer.WriteAll([][]string{{"id", "text", "note"}, {"1", text, note}, {"2", "end", ""}}))
		var got []string
		for document, err := range (Reader{Stdin: strings.NewReader(content.String())}).Documents("-") {
			testkit.Must(t, err)
			got = append(got, document.Text)
		}
		if !slices.Equal(got, []string{text, "end"}) {
			t.Fatalf("%q gave %q", content.String(), got)
		}
	})
}
