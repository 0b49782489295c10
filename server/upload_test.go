package server_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func gzipped(t *testing.T, text string) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(text))
	testkit.Must(t, errors.Join(err, w.Close()))
	return out.Bytes()
}

type file struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// withFiles returns a request that has some fields, each followed by a comma, and then files.
func withFiles(t *testing.T, fields string, files ...file) string {
	list, err := json.Marshal(files)
	testkit.Must(t, err)
	return `{` + fields + `"files":` + string(list) + `}`
}

func TestFilesAreReadAsOnTheCommandLine(t *testing.T) {
	h, temporary := start(t, evoke.Options{}), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	const row = "text\tstart\tend\tlemma\tframe\n"
	if j := h.finish(t, "POST /v1/inventories", withFiles(t, `"name":"a","labelled":true,"encoding":"windows-1252",`,
		file{"../marked.tsv.gz", gzipped(t, row+"Zo\xeb ran\t4\t7\trun\tGoing\n")})); j.State != "done" {
		t.Fatalf("got %+v", j)
	}
	h.expect(t, "GET /v1/inventories/a/frames/Going/examples", "", 200, `"source":"../marked.tsv.gz","text":"Zoë ran"`)

	if j := h.finish(t, "POST /v1/inventories/a/add", withFiles(t, `"text_column":"body",`,
		file{"tales/é.txt", []byte("\xff\xfeW\x00e\x00 \x00s\x00a\x00n\x00g\x00.\x00")},
		file{"b.jsonl", []byte(`{"id":"row","body":"They ate bread."}`)},
		file{"c.conllu", []byte("# newdoc id = tree\n1\tI\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\tslept\t_\t_\t_\t_\t0\troot\t_\t_\n\n")})); j.State != "done" {
		t.Fatalf("got %+v", j)
	}
	for verb, source := range map[string]string{"sing": "tales/é.txt", "eat": "row", "sleep": "tree"} {
		h.expect(t, "GET /v1/inventories/a/verbs/"+verb, "", 200, `"source":"`+source+`"`)
	}

	half := file{"half.jsonl.gz", gzipped(t, strings.Repeat("\n", 32<<20+1))}
	for _, bad := range []struct {
		body   string
		status int
		want   string
	}{
		{withFiles(t, "", half, half), 413, "once decompressed"},
		{withFiles(t, "", file{"cut.gz", half.Content[:20]}), 400, `"cut.gz: reading stopped`},
		{withFiles(t, "", file{"old.txt", []byte("caf\xe9")}), 400, `"old.txt: not UTF-8; name the file's encoding with \"encoding\"`},
		{withFiles(t, "", file{"a.pdf", []byte("%PDF")}), 400, `"a.pdf: .pdf files are not read`},
		{withFiles(t, "", file{"empty.txt", nil}), 400, "no text in empty.txt"},
		{withFiles(t, "", file{"b.tsv", []byte(row + "We ran\t3\t6\trun\tA\nI ran\t2\t5\trun\t" + strings.Repeat("B", 201))}), 413, `"b.tsv:3: frame: has 201 bytes`},
		{withFiles(t, "", file{"", []byte("a")}), 400, "files[0].name: is missing"},
		{withFiles(t, `"texts":["a"],`, half), 400, "files: cannot be given with"},
		{`{"texts":["a"],"encoding":"utf-8"}`, 400, "only for files"},
	} {
		h.expect(t, "POST /v1/inventories/a/add", bad.body, bad.status, bad.want)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("uploads have left %v", left)
	}
}
