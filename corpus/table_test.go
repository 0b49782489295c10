package corpus

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func textsOf(t testkit.T, r Reader, content string) (texts []string) {
	t.Helper()
	r.Stdin = strings.NewReader(content)
	for document, err := range r.Documents("-") {
		testkit.Must(t, err)
		texts = append(texts, document.Text)
	}
	return texts
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []string{`"Go," she said.`, "It is 5\" long; too long"}
	for name, content := range map[string]string{
		"commas":         "id,text\n1,\"\"\"Go,\"\" she said.\"\n2,It is 5\" long; too long\n",
		"a spreadsheet":  "sep=;\r\nMy corpus;;\r\n;;\r\nID;TEXT ;\r\n1;\"\"\"Go,\"\" she said.\";\r\n;;\r\n2;\"It is 5\"\" long; too long\";\r\n",
		"unquoted tabs":  "text\tid\r\"Go,\" she said.\t1\rIt is 5\" long; too long\t2",
		"joined by cat":  "id|text\n1|\"\"\"Go,\"\" she said.\"\n\ufeffid|text\n2|It is 5\" long; too long\n",
		"quoted headers": "\"\",\"text\"\n\"1\",\"\"\"Go,\"\" she said.\"\n\"2\",\"It is 5\"\" long; too long\"\n",
	} {
		if got := textsOf(t, Reader{}, content); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAnOpenQuoteInTSVSwallowsNoRows(t *testing.T) {
	got := textsOf(t, Reader{}, "id\ttext\n1\t\"Go now.\n2\tGo home.\"\n3\t\"Two\r\nlines\"\n4\t\"The end")
	if !slices.Equal(got, []string{`"Go now.`, `Go home."`, "Two\r\nlines", `"The end`}) {
		t.Errorf("got %q", got)
	}
}

func TestSpacesAfterSeparatorsShiftNoOffset(t *testing.T) {
	got, err := documents(t, "a.csv", "id, text\n1, \"Yes, sir\"\n2, No\n3,Maybe\n")
	if err != nil || len(got) != 3 || got[0].Text+got[1].Text+got[2].Text != "Yes, sirNoMaybe" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTextColumnNamesAColumnOrAField(t *testing.T) {
	for _, content := range []string{"body\nYes, sir\n", "text\tBody\nno\tYes, sir\n", `{"text":1,"Body":"Yes, sir"}`, `[{"body":"Yes, sir"}]`} {
		if got := textsOf(t, Reader{TextColumn: "body"}, content); !slices.Equal(got, []string{"Yes, sir"}) {
			t.Errorf("%q: got %q", content, got)
		}
	}
	_, err := collect(Reader{TextColumn: "body", Stdin: strings.NewReader(rows)}.Entries("-"))
	testkit.MustFail(t, err, ":1: body: is missing")
	_, err = collect(Reader{TextColumn: "body", Stdin: strings.NewReader(`{"body":"a","Body":"b"}`)}.Entries("-"))
	testkit.MustFail(t, err, ":1: body: names two fields")
}

func TestWhatEncodingCSVWritesIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom([]rune("aé ,;\"\r\n"))), 1, 8).Draw(t, "texts")
		var content strings.Builder
		w := csv.NewWriter(&content)
		w.Comma = rapid.SampledFrom([]rune(",;\t|")).Draw(t, "separator")
		records := [][]string{{"id", "text"}}
		for i, text := range texts {
			records = append(records, []string{strconv.Itoa(i), text})
		}
		if rapid.Bool().Draw(t, "text first") {
			for _, record := range records {
				slices.Reverse(record)
			}
		}
		testkit.Must(t, w.WriteAll(records))
		if got := textsOf(t, Reader{}, content.String()); !slices.Equal(got, texts) {
			t.Fatalf("%q: got %q", content.String(), got)
		}
	})
}
