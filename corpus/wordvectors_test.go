package corpus

import (
	"reflect"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func readWordVectors(content string) (map[string][]float32, error) {
	return Reader{Stdin: strings.NewReader(content)}.ReadWordVectors("-", map[string]bool{"run": true, "zoë": true})
}

const one, two, half = "\x00\x00\x80\x3f", "\x00\x00\x00\x40", "\x00\x00\x00\xbf"

var wordVectorFiles = []string{
	"4 2\nRun 2 2 \nZoë 1 -0.5 \nrun 1 2 \nother 1 1 \n",
	"\ufeffRun 2 2\r\n\r\nZoë 1.0 -5e-1\r\n. . . 1 1\r\nrun 1 2",
	"3 2\nZoë " + one + half + "\nrun " + one + two + "\nRUN " + two + two + "\n",
	"2 2\nZoë " + one + half + "run " + one + two,
}

func TestWordVectorsInEachFormat(t *testing.T) {
	for _, content := range wordVectorFiles {
		if got, err := readWordVectors(content); err != nil || !reflect.DeepEqual(got, map[string][]float32{"run": {1, 2}, "zoë": {1, -0.5}}) {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{
		"3 2\nrun 1 2\n": "vector 2: unexpected EOF", "1 2\nrun " + one: "vector 1: unexpected EOF", "a 1 2\nrun 1\n": "vector 2: expected a word and 2",
		"run 1 x\n": "not a number", "run 1 NaN\n": "not finite", "other 1 2\n": "no vector for any word",
	} {
		_, err := readWordVectors(content)
		testkit.MustFail(t, err, want)
	}
}

func FuzzWordVectors(f *testing.F) {
	for _, content := range wordVectorFiles {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if table, err := readWordVectors(content); err == nil && len(table) == 2 && len(table["run"]) != len(table["zoë"]) {
			t.Errorf("got %v", table)
		}
	})
}
