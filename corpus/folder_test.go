package corpus

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestAFolderGivesItsTextsAndNamesTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	files := fstest.MapFS{"b/2.CSV.gz": {Data: []byte(gzipped("text\nx\ny\n"))}}
	for _, name := range []string{"a.txt", "b/1", "b/cover.png", "README.md", "results.jsonl", ".git/HEAD", "lost+found/1", "._a.txt", "pictures/a.jpg"} {
		files[name] = &fstest.MapFile{Data: []byte("x")}
	}
	testkit.Must(t, os.CopyFS("in", files))
	output, err := os.Stat("in/results.jsonl")
	testkit.Must(t, err)

	var ids, leftOut []string
	c, err := collect(Reader{Output: output, OnLeftOut: func(paths []string) { leftOut = paths }}.Entries("in"))
	testkit.Must(t, err)
	for _, d := range c {
		ids = append(ids, d.ID.String())
	}
	if !slices.Equal(ids, []string{"in/a.txt", "in/b/1", "2", "3"}) ||
		!slices.Equal(leftOut, []string{"in/README.md", "in/b/cover.png", "in/pictures/a.jpg", "in/results.jsonl"}) {
		t.Errorf("read %q, and left out %q", ids, leftOut)
	}

	_, err = collect(Reader{}.Entries("in/pictures"))
	testkit.MustFail(t, err, "in/pictures: the folder has no file of a type that is read")
	for _, err := range (Reader{}).Documents("in/a.txt", "absent") {
		testkit.MustFail(t, err, "absent") // before any document
	}
}
