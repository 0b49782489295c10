package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// CoNLLU returns a document in that format, which wants NFC and single spaces. TokenRange gives each
// token's offsets into the text as it was. A document with no words has no lines.
func (d Document) CoNLLU() string {
	if len(d.Sentences) == 0 {
		return ""
	}
	var out strings.Builder
	id := strings.Join(strings.FieldsFunc(d.ID, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	fmt.Fprintf(&out, "# newdoc id = %s\n", id)
	sentenceID := strings.NewReplacer(" ", "_", "/", "_").Replace(id) // a slash would mean a parallel treebank
	for i, s := range d.Sentences {
		_, end := s.Span()
		fmt.Fprintf(&out, "# sent_id = %s-%d\n# text = %s\n", sentenceID, i+1, s)
		s.writeRows(&out, i+1 < len(d.Sentences) && d.Sentences[i+1][0].Start == end)
		out.WriteByte('\n')
	}
	return norm.NFC.String(out.String())
}

func (s Sentence) writeRows(out *strings.Builder, touchesNext bool) {
	for from, to := 0, 0; from < len(s); from = to {
		for to = from + 1; to < len(s) && s.clitic(to); {
			to++
		}
		misc := fmt.Sprintf("TokenRange=%d:%d", s[from].Start, s[to-1].End)
		if to < len(s) && !s.SpaceBefore(to) || to == len(s) && touchesNext {
			misc = "SpaceAfter=No|" + misc
		}
		if to > from+1 {
			fmt.Fprintf(out, "%d-%d\t%s\t_\t_\t_\t_\t_\t_\t_\t%s\n", from+1, to, s[from:to], misc)
			misc = "_"
		}
		for i, w := range s[from:to] {
			fmt.Fprintf(out, "%d\t%s\t%s\t%s\t%s\t%s\t%d\t%s\t_\t%s\n", from+i+1, w.Form, cmp.Or(w.Lemma, "_"),
				cmp.Or(w.UPOS, "_"), cmp.Or(w.XPOS, "_"), cmp.Or(w.Features, "_"), w.Head, cmp.Or(w.Label, "_"), misc)
		}
	}
}

// clitic reports whether word i makes one token with the word before it, as in "do|n't", "Kim|'s" and "can|not".
func (s Sentence) clitic(i int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[i-1].Form)
	first, _ := utf8.DecodeRuneInString(s[i].Form)
	return !s.SpaceBefore(i) && unicode.IsLetter(before) &&
		(unicode.IsLetter(first) || s[i].XPOS == "POS" || slices.Contains([]string{"'s", "'m", "'d", "'re", "'ve", "'ll"}, Fold(s[i].Form)))
}
