package pattern

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/syntax"
)

func compileLines(t testkit.T, lines ...string) *Pattern {
	t.Helper()
	nodes := make([]Node, len(lines))
	for i, line := range lines {
		var err error
		nodes[i], err = ParseLine(line)
		testkit.Must(t, err)
	}
	p, err := Compile(nodes)
	testkit.Must(t, err)
	return p
}

// holds is each operator's definition.
func holds(s syntax.Sentence, a int, operator string, b int) bool {
	head := func(word int) int { return s[word].Head - 1 }
	var above func(a, b int) bool
	above = func(a, b int) bool { return head(b) == a || head(b) >= 0 && above(a, head(b)) }
	kind := strings.TrimRight(operator, "+-")
	related := map[string]bool{
		">": head(b) == a, "<": head(a) == b, ">>": above(a, b), "<<": above(b, a),
		".": b == a+1, ";": b == a-1, ".*": b > a, ";*": b < a,
		"$": head(b) >= 0 && head(b) == head(a) || head(a) < 0 && head(b) == a,
	}[kind]
	return related && map[string]bool{"": true, "+": b == a+1, "-": b == a-1, "++": b > a, "--": b < a}[operator[len(kind):]]
}

// naive tries every word for every node.
func naive(p *Pattern, t *Tree) (matches [][]int) {
	var candidates func(n, from int) []int
	candidates = func(n, from int) (words []int) {
		for word := range t.Sentence {
			fits := p.nodes[n].accepts(t, word) && (n == 0 || holds(t.Sentence, from, p.nodes[n].Operator, word))
			for c, child := range p.nodes {
				if fits && c > 0 && child.left == n && child.Quantifier != "?" {
					fits = (candidates(c, word) != nil) == (child.Quantifier == "")
				}
			}
			if fits {
				words = append(words, word)
			}
		}
		return words
	}
	var extend func(match []int)
	extend = func(match []int) {
		n := len(match)
		if n == len(p.nodes) {
			matches = append(matches, slices.Clone(match))
			return
		}
		var words []int
		if n == 0 {
			words = candidates(0, 0)
		} else if from := match[p.nodes[n].left]; from != Absent {
			words = candidates(n, from)
		}
		if words == nil && n > 0 {
			words = []int{Absent}
		}
		for _, word := range words {
			extend(append(match, word))
		}
	}
	extend(nil)
	return matches
}

func TestMatchesAreThoseOfTheDefinition(t *testing.T) {
	names := slices.Sorted(maps.Keys(operators))
	if len(names) != 20 {
		t.Fatalf("%d operators", len(names))
	}
	rapid.Check(t, func(t *rapid.T) {
		s := make(syntax.Sentence, rapid.IntRange(1, 8).Draw(t, "words"))
		order := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7}[:len(s)]).Draw(t, "order")
		for i, word := range order {
			if s[word].Form = rapid.SampledFrom([]string{"a", "b"}).Draw(t, "form"); i > 0 {
				s[word].Head = 1 + order[rapid.IntRange(0, i-1).Draw(t, "head")]
			}
		}
		for range 20 {
			attribute := rapid.SampledFrom([]string{"", " text=a", " text=b"})
			lines := []string{"0" + attribute.Draw(t, "first")}
			for n := range rapid.IntRange(1, 3).Draw(t, "more") {
				lines = append(lines, strconv.Itoa(rapid.IntRange(0, n).Draw(t, "left"))+" "+rapid.SampledFrom([]string{"", "", "?", "!"}).Draw(t, "op")+
					rapid.SampledFrom(names).Draw(t, "operator")+" "+strconv.Itoa(n+1)+attribute.Draw(t, "attribute"))
			}
			p, tree := compileLines(t, lines...), NewTree(s)
			if got, err := p.Matches(tree); err != nil || !reflect.DeepEqual(got, naive(p, tree)) {
				t.Fatalf("%q: got %v, %v, want %v", lines, got, err, naive(p, tree))
			}
		}
	})
}

func compileJSON(content string) (*Pattern, error) {
	var nodes []Node
	if err := json.Unmarshal([]byte(content), &nodes); err != nil {
		return nil, err
	}
	return Compile(nodes)
}

var sample = NewTree(syntax.Sentence{
	{Form: "Dogs", Lemma: "dog", UPOS: "NOUN", XPOS: "NNS", Features: "Number=Plur", Head: 2, Label: "nsubj"},
	{Form: "ran", Lemma: "run", UPOS: "VERB", XPOS: "VBD", Features: "Number=Plur|Tense=Past", Label: "root"},
	{Form: "!", Lemma: "!", UPOS: "PUNCT", XPOS: ".", Head: 2, Label: "punct"},
})

func TestAttributes(t *testing.T) {
	for attributes, want := range map[string][]int{
		`{}`:                                        {0, 1, 2},
		`{"ORTH":"dogs"}`:                           nil,
		`{"lower":"dogs","IS_TITLE":true}`:          {0},
		`{"DEP":"ROOT","LEMMA":"run"}`:              {1},
		`{"POS":{"NOT_IN":["NOUN","VERB"]}}`:        {2},
		`{"TAG":{"REGEX":"N|V","IN":["VBD"]}}`:      {1},
		`{"MORPH":"Tense=Past|Number=Plur"}`:        {1},
		`{"MORPH":{"IS_SUPERSET":["Number=Plur"]}}`: {0, 1},
		`{"MORPH":{"IS_SUBSET":["Number=Plur"]}}`:   {0, 2},
		`{"MORPH":{"INTERSECTS":["Tense=Past"]}}`:   {1},
		`{"LENGTH":{">=":3},"IS_SENT_START":false}`: {1},
		`{"LENGTH":1,"IS_PUNCT":true}`:              {2},
	} {
		p, err := compileJSON(`[{"RIGHT_ID":"x","RIGHT_ATTRS":` + attributes + `}]`)
		testkit.Must(t, err)
		if got, err := p.Matches(sample); err != nil || !slices.Equal(slices.Concat(got...), want) {
			t.Errorf("%s: got %v, %v", attributes, got, err)
		}
	}
}

const first = `[{"RIGHT_ID":"a","RIGHT_ATTRS":{}},`

var mistakes = map[string]string{
	`[]`:                 "from 1 to 64 nodes",
	`[{"RIGHT_ID":"a"}]`: "node 0: needs RIGHT_ID and RIGHT_ATTRS",
	first + `{"RIGHT_ID":"a","RIGHT_ATTRS":{}}]`:                                     `node 1: "a" names an earlier node too`,
	first + `{"RIGHT_ID":"b","RIGHT_ATTRS":{},"REL_OP":">"}]`:                        "node 1: needs LEFT_ID and REL_OP",
	first + `{"RIGHT_ID":"b","RIGHT_ATTRS":{},"LEFT_ID":"b","REL_OP":">"}]`:          "no earlier node",
	first + `{"RIGHT_ID":"b","RIGHT_ATTRS":{},"LEFT_ID":"a","REL_OP":"$"}]`:          "is not an operator",
	first + `{"RIGHT_ID":"b","RIGHT_ATTRS":{},"LEFT_ID":"a","REL_OP":">","OP":"*"}]`: "OP must be",
	`[{"RIGHT_ID":"a","RIGHT_ATTRS":{"ENT_TYPE":"ORG"}}]`:                            "ENT_TYPE: is not one of",
	`[{"RIGHT_ID":"a","RIGHT_ATTRS":{"TAG":{"REGEX":"("}}}]`:                         "missing closing )",
	`[{"RIGHT_ID":"a","RIGHT_ATTRS":{"TAG":{"FUZZY":["a"]}}}]`:                       "is not a condition",
	`[{"RIGHT_ID":"a","RIGHT_ATTRS":{"POS":7}}]`:                                     "POS: must be a string",
}

func TestMistakesNameTheNode(t *testing.T) {
	for content, want := range mistakes {
		_, err := compileJSON(content)
		testkit.MustFail(t, err, want)
	}
}

// Backtracking would never end on these.
func TestRepetitiveTextTakesBoundedWork(t *testing.T) {
	chain := make(syntax.Sentence, 5000)
	for i := range chain {
		chain[i] = syntax.Word{Form: "a", Head: i}
	}
	for _, operator := range []string{".*", ">>", "<<"} {
		lines := []string{"0"}
		for n := range 20 {
			lines = append(lines, strconv.Itoa(n)+" "+operator+" "+strconv.Itoa(n+1))
		}
		if _, err := compileLines(t, lines...).Matches(NewTree(chain)); !errors.Is(err, ErrTooManyMatches) {
			t.Errorf("%s: got %v", operator, err)
		}
		if got, err := compileLines(t, append(lines, "20 > last text=b")...).Matches(NewTree(chain)); got != nil || err != nil {
			t.Errorf("%s, ending in a word that is not there: got %d, %v", operator, len(got), err)
		}
	}
}

func FuzzPatterns(f *testing.F) {
	for content := range mistakes {
		f.Add(content)
	}
	f.Add("x tag~^V lemma!=be|do")
	f.Fuzz(func(t *testing.T, content string) {
		p, err := compileJSON(content)
		if node, lineErr := ParseLine(content); lineErr == nil {
			p, err = Compile([]Node{node})
		}
		if err != nil || p.Len() > 6 {
			return
		}
		if got, err := p.Matches(sample); err != nil || !reflect.DeepEqual(got, naive(p, sample)) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}
