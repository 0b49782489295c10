package corpus

import (
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

const (
	rows = `{"id":"a","text":"Zoë sang."}` + "\n" + `{"text":""}` + "\n"
	tree = "1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n2\t!\t!\tPUNCT\t_\t_\t1\tpunct\t_\t_\n"
)

func documents(t *testing.T, name, content string) (all []Document, err error) {
	t.Helper()
	t.Chdir(t.TempDir())
	testkit.Must(t, os.WriteFile(filepath.Clean(name), []byte(content), 0o600))
	for document, err := range (Reader{}).Documents(name) {
		if err != nil {
			return all, err
		}
		all = append(all, document)
	}
	return all, nil
}

func TestFormatsAreKnownByTheirContent(t *testing.T) {
	fromRows, fromTree := []Document{{NewID("a"), "Zoë sang.", nil}, {ID{}.Or(1), "", nil}}, []Document{{ID{}.Or(0), "Go!", nil}}
	for content, want := range map[string][]Document{
		rows:                                  fromRows,
		gzipped("\ufeff\n" + rows):            fromRows,
		`[{"id":"a","text":"Zoë sang."}, ""]`: fromRows,
		"Songs\n\nid\ttext\tyear\na\tZoë sang.\t1\n\t\t2\n": fromRows,
		"Read the\ntext, and rest.":                         {{NewID("a.txt"), "Read the\ntext, and rest.", nil}},
		tree:                                                fromTree,
		strings.ReplaceAll(tree, "\n", "\r\n"):              fromTree,
		"# by Kim\n# newdoc id = d\n" + tree:                {{NewID("d"), "Go!", nil}},
		"\ufeff# Title\r\n\r\n {a} b\r\n":                   {{NewID("a.txt"), "# Title\r\n\r\n {a} b\r\n", nil}},
	} {
		if got, err := documents(t, "a.txt", content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
}

func TestBadDocumentsAreRefusedAfterTheGoodOnes(t *testing.T) {
	for _, c := range []struct {
		name, content, want string
		before              int
	}{
		{"a.jsonl", rows + `{"body":"x"}`, "a.jsonl:3: text: is missing", 2},
		{"a.JSONL", "not JSON", "a.JSONL:1: expected JSON Lines", 0},
		{"a", "[{\"text\":\"x\"},\n\n{\"text\":\n7}]", "a:3: text: must be a string", 1},
		{"a.json", "[\"x\",\n\"y\"\n\"z\"]", "a.json:3: not valid JSON", 2},
		{"a.json", `["x", "y"`, "a.json:1: not valid JSON: unexpected EOF", 2},
		{"a.json", `[["x"]]`, "a.json:1: expected a list of objects or of strings", 0},
		{"a.csv", "id,body\n1,x\n", `no column is named "text", and the first line is "id,body"`, 0},
		{"a.csv", "type,body\nimage,x\ntext,y\nsound,z\n", `no column is named "text"`, 0},
		{"a.csv", "id,text\n1,x\n2,Yes, sir\n", "a.csv:3: the row has 3 cells, and the header 2", 1},
		{"a.csv", "id,text\n1,x\n2,\"Yes\n3,z\n", "a.csv:3: a quote that opens a cell is never closed", 1},
		{"a.csv", "id,text\n1,\"Go\" he said\n", "a.csv:2: text follows a closing quote", 0},
		{"a.csv", "text,Text\nx,y\n", "a.csv:2: Text: names two columns", 0},
		{"a.csv", "id,text\n1\n", "a.csv:2: text: is missing", 0},
		{"a.xml", "<html/>", "a.xml:1: the only XML that is read", 0},
		{"a.conllu", "1 Go", "a.conllu:1: expected CoNLL-U", 0},
		{"a.pdf.gz", gzipped("text\nx"), ".pdf files are not read", 0},
		{"a.txt", "caf\xe9", "a.txt: not UTF-8", 0},
		{"a.csv", "id,text\n1,x\x00\n", "a.csv:2: has a NUL byte", 0},
		{"a.txt", "W\x00e\x00", "if the file is UTF-16, give --encoding", 0},
		{"a.txt", gzipped("some words")[:20], "a.txt: reading stopped", 0},
		{"a.txt", strings.Repeat("a", MaxDocumentBytes+1), "a plain text is one document", 0},
	} {
		got, err := documents(t, c.name, c.content)
		if testkit.MustFail(t, err, c.want); len(got) != c.before {
			t.Errorf("%s: %d documents came first", c.want, len(got))
		}
	}
}

func TestReadingStopsWithinAnEndlessJSONValue(t *testing.T) {
	_, err := io.Copy(io.Discard, &lineCounter{source: strings.NewReader(strings.Repeat("a", 2*maxLineBytes))})
	testkit.MustFail(t, err, "a value is longer")
}

func TestACorpusHasTargetsOrDocuments(t *testing.T) {
	read := func(content string) ([]Entry, error) {
		return collect(Reader{Stdin: strings.NewReader(content)}.Entries("-"))
	}
	for content, want := range map[string]string{clean: "2 true", rows: "2 false", "We ran.": "1 false"} {
		if c, err := read(content); err != nil || fmt.Sprint(len(c), c[0].Marked) != want {
			t.Errorf("%q: got %v, %v", content, c, err)
		}
	}
	for content, want := range map[string]string{clean + rows: ":3: targets, which", rows + clean: ":3: targets, which", "\n\n": "no text"} {
		_, err := read(content)
		testkit.MustFail(t, err, want)
	}
}

func FuzzDocuments(f *testing.F) {
	for _, seed := range []string{rows, tree, "plain\r\ntext", `[{"text":"a"},"b"]`, "id,text\n1,\"a\"\"\n\"\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for document, err := range (Reader{Stdin: strings.NewReader(content)}).Documents("-") {
			if err == nil && (CheckDocument("", document.Text) != nil || document.ID == ID{}) {
				t.Fatalf("accepted %+v", document)
			}
		}
	})
}

func collect[T any](values iter.Seq2[T, error]) (all []T, err error) {
	for value, err := range values {
		if err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, nil
}
