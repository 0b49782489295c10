package corpus

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

const clean = `{"id":"a","text":"Zoë sang.","start":4,"end":8,"lemma":"sing","note":[1]}
{"text":"We ran","start":3,"end":6,"frame":"Self_motion"}
`

func read(content, encoding string) ([]Entry, error) {
	return Reader{Stdin: strings.NewReader(content), Encoding: encoding}.ReadTargets("-")
}

func targetsOf(entries []Entry) (targets []Target) {
	for _, e := range entries {
		targets = append(targets, e.Target)
	}
	return targets
}

func encoded(e encoding.Encoding) string {
	content, _ := e.NewEncoder().String(clean)
	return content
}

func gzipped(content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return packed.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []Target{{ID{text: "a"}, "Zoë sang.", 4, 8, "sing"}, {ID{"1", true}, "We ran", 3, 6, ""}}
	for name, c := range map[string]struct{ content, encoding string }{
		"clean":         {content: clean},
		"CR LF":         {content: strings.ReplaceAll(clean, "\n", "\r\n")},
		"CR":            {content: strings.ReplaceAll(clean, "\n", "\r")},
		"blank lines":   {content: "\n" + strings.ReplaceAll(clean, "\n", " \n\t\n")},
		"no last end":   {content: strings.TrimSpace(clean)},
		"capitals":      {content: strings.NewReplacer(`"text"`, `"Text"`, `"id"`, `"ID"`).Replace(clean)},
		"loose numbers": {content: strings.NewReplacer(":4,", ":4.0,", ":8,", `:"8",`).Replace(clean)},
		"joined BOMs":   {content: strings.ReplaceAll(clean, "{", "\ufeff{")},
		"UTF-16":        {content: encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
		"windows-1252":  {encoded(charmap.Windows1252), "windows-1252"},
		"JSON":          {content: "[\n" + strings.NewReplacer("}\n{", "},\n{", `,"`, ",\n  \"").Replace(clean) + "]"},
		"CSV":           {content: "ID;Text;Start;End;Lemma;Frame\r\na;Zoë sang.;4;8;sing;\r\n;We ran;3.0;6;;Self_motion\r\n"},
		"gzip":          {content: gzipped(clean)},
	} {
		if got, err := read(c.content, c.encoding); err != nil || !slices.Equal(targetsOf(got), want) || !slices.Equal(Labels(got), []string{"", "Self_motion"}) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for content, want := range map[string]string{
		crlf + `{"text":"a","end":1}`:                     ":3: start: is missing",
		clean + "\n" + `{"text":"a","start":0.5,"end":1}`: ":4: start: must be an integer",
		`{"text":"é","start":0,"end":2}`:                  ":1: end: is 2, but the text has 1 code points",
		`{"text":"a b","start":1,"end":2}`:                ":1: start: with end, marks no word",
		`{"text":"a","start":0,"end":1,"id":[]}`:          ":1: id: must be a string or a number",
		`{"text":"a","Text":"b","start":0,"end":1}`:       "duplicate",
		`{"text":"a",`:               ":1: the JSON ends too early",
		"We ran.":                    "expected targets",
		encoded(charmap.Windows1252): ":1: not UTF-8; name the file's encoding with --encoding",
		gzipped(clean)[:60]:          "unexpected EOF",
		"text,start,end\n":           "no targets",
		`{"text":"` + strings.Repeat("a", maxLineBytes) + `"}`: ":1: the line is longer",
	} {
		_, err := read(content, "")
		testkit.MustFail(t, err, want)
	}
}

func TestOffsetsCountCodePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, verb, after := rapid.String().Draw(t, "before"), rapid.StringN(1, -1, -1).Draw(t, "verb"), rapid.String().Draw(t, "after")
		target := Target{Text: before + verb + after, Start: len([]rune(before)), End: len([]rune(before + verb))}
		if start, end, err := target.Bytes(); err != nil || start != len(before) || end != len(before+verb) {
			t.Fatalf("got %d, %d, %v", start, end, err)
		}
	})
}

func TestVerbIsTheLemmaOrTheWord(t *testing.T) {
	for lemma, want := range map[string]string{"": "took", " ": "took", "Take  Off ": "take off", "saute\u0301": "sauté"} {
		if got, err := (Target{Text: "He Took off", Start: 3, End: 7, Lemma: lemma}).Verb(); got != want || err != nil {
			t.Errorf("lemma %q: got %q, %v", lemma, got, err)
		}
	}
}

func TestAssignmentsMatchByID(t *testing.T) {
	input, err := read(clean, "")
	testkit.Must(t, err)
	assign := func(content string) ([]string, error) {
		path := filepath.Join(t.TempDir(), "assignments.jsonl")
		testkit.Must(t, os.WriteFile(path, []byte(content), 0o600))
		return Reader{}.ReadAssignments(path, input)
	}
	const first = `{"id":1,"frame":7}` + "\n"
	for _, content := range []string{first + `{"id":"a","frame":"x"}`, `[` + first + `,{"id":"a","frame":"x"}]`} {
		if got, err := assign(content); err != nil || !slices.Equal(got, []string{"x", "7"}) {
			t.Errorf("%s: got %v, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{first: "standard input:1: ", first + first: ":2: id: ", `{"id":"a"}`: "frame: is missing"} {
		_, err := assign(content)
		testkit.MustFail(t, err, want)
	}
}

func FuzzReadTargets(f *testing.F) {
	f.Add(clean)
	f.Add(gzipped(clean))
	f.Add("text\tstart\tend\n\"a\nb\"\t0\t1\n")
	f.Add(lexicalUnit)
	f.Add("\xff\xfe{\x00}\x00\r")
	f.Fuzz(func(t *testing.T, content string) {
		input, err := read(content, "")
		if err != nil {
			return
		}
		for _, target := range input {
			start, end, err := target.Bytes()
			if err != nil || target.Text[start:end] != string([]rune(target.Text)[target.Start:target.End]) {
				t.Fatalf("accepted %+v: %v", target, err)
			}
		}
	})
}
