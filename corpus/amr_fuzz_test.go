package corpus

import (
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func FuzzAlignedAMR(f *testing.F) {
	f.Add("# ::id a.1 ::date 2015\n# ::tok We left @-@ since <b> it rained\n(l / leave-11~e.1 :ARG0 (w / we~e.0)\n  :ARG1-of (c / cause-01~e.3 :ARG0 (r / rain-01~e.6)))\n\n# ::tok Go\n(g / go-02~e.0,9 :mode \"a b\")\n")
	f.Fuzz(func(t *testing.T, content string) {
		entries, _ := Reader{Stdin: strings.NewReader(content)}.ReadAlignedAMR("-")
		for _, entry := range entries {
			testkit.Must(t, CheckDocument("text", clauses.Align(entry).Text))
		}
	})
}
