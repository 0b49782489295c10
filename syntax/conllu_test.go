package syntax

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

var treebank = strings.ReplaceAll(`# newdoc id = note 1
# sent_id = note_1-1
# text = Zoë's giving it up.
1-2¦Zoë's¦_¦_¦_¦_¦_¦_¦_¦TokenRange=0:5
1¦Zoë¦Zoë¦PROPN¦NNP¦Number=Sing¦3¦nsubj¦_¦_
2¦'s¦be¦AUX¦VBZ¦_¦3¦aux¦_¦_
3¦giving¦give¦VERB¦VBG¦_¦0¦root¦_¦TokenRange=6:12
4¦it¦it¦PRON¦PRP¦_¦3¦obj¦_¦TokenRange=13:15
5¦up¦up¦ADP¦RP¦_¦3¦compound:prt¦_¦SpaceAfter=No|TokenRange=16:18
6¦.¦.¦PUNCT¦.¦_¦3¦punct¦_¦TokenRange=18:19

# sent_id = note_1-2
# text = Stop
1¦Stop¦stop¦VERB¦VB¦_¦0¦root¦_¦TokenRange=20:24

`, "¦", "\t")

func parse(content string) (documents []Document, err error) {
	parser := CoNLLUParser{Emit: func(d Document) error {
		documents = append(documents, d)
		return nil
	}}
	for line := range strings.SplitSeq(content, "\n") {
		if err := parser.Line(line); err != nil {
			return nil, err
		}
	}
	return documents, parser.Close()
}

func parseOne(t *testing.T, content string) Document {
	t.Helper()
	documents, err := parse(content)
	if err != nil || len(documents) != 1 {
		t.Fatalf("got %v, %v", documents, err)
	}
	return documents[0]
}

func TestCoNLLUSurvivesARoundTrip(t *testing.T) {
	document := parseOne(t, treebank)
	if document.Text != "Zoë's giving it up. Stop" || document.CoNLLU() != treebank {
		t.Errorf("got %q and\n%s", document.Text, document.CoNLLU())
	}
	for name, content := range map[string]string{
		"no blank lines": strings.ReplaceAll(treebank, "\n\n", "\n"),
		"an empty node":  strings.Replace(treebank, "4\tit", "3.1\tx\t_\t_\t_\t_\t_\t_\t_\t_\n4\tit", 1),
	} {
		if got := parseOne(t, content); !reflect.DeepEqual(got, document) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if got := parseOne(t, strings.Replace(treebank, "# text = Stop", "# newpar", 1)).Text; got != "Zoë's giving it up.\n\nStop" {
		t.Errorf("two paragraphs gave %q", got)
	}
}

func TestAnIDCannotAddLines(t *testing.T) {
	document := parseOne(t, treebank)
	document.ID = "note\r\n1"
	if got := document.CoNLLU(); got != treebank {
		t.Errorf("got\n%s", got)
	}
}

func TestBadCoNLLUIsRefused(t *testing.T) {
	for want, change := range map[string][2]string{
		"ten columns":      {"\tobj\t", " obj "},
		"expected word 4":  {"4\tit", "7\tit"},
		"is not a number":  {"3\tobj", "x\tobj"},
		"make a cycle":     {"0\troot", "4\troot"},
		"which is no word": {"3\tobj", "9\tobj"},
	} {
		_, err := parse(strings.Replace(treebank, change[0], change[1], 1))
		testkit.MustFail(t, err, want)
	}
}

func TestVerbsHaveTheirParticles(t *testing.T) {
	if got := parseOne(t, treebank).Sentences[0].Verbs(); !slices.Equal(got, []Verb{{Word: 2, Particle: 4, Lemma: "give up"}}) {
		t.Errorf("got %v", got)
	}
}

func TestScoresCountAsTheSharedTaskDoes(t *testing.T) {
	gold, found := parseOne(t, treebank).Sentences, parseOne(t, treebank).Sentences
	found[0][4].Label, found[0][3].Label, found[0][0].Head = "compound", "iobj", 2 // only a subtype, a label, a head
	found[1][0].End--                                                              // a word, and so its sentence
	var s Scores
	s.Add(found, gold)
	if s.Sentences != (Agreement{1, 2, 2}) || s.Words.Right != 6 || s.UAS.Right != 5 || s.LAS.F1() != 4.0/7 {
		t.Errorf("got %+v", s)
	}
}

func FuzzCoNLLU(f *testing.F) {
	f.Add(treebank)
	f.Add(strings.Replace(treebank, "1-2\tZoë's", "1-9\tZ", 1))
	f.Fuzz(func(t *testing.T, content string) {
		documents, _ := parse(strings.ToValidUTF8(content, ""))
		for _, document := range documents {
			length := len([]rune(document.Text))
			for _, word := range slices.Concat(document.Sentences...) {
				if word.Start < 0 || word.End <= word.Start || word.End > length {
					t.Fatalf("%+v is not in %q", word, document.Text)
				}
			}
			document.CoNLLU()
		}
	})
}
