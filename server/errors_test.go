package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke"
)

const noIndex = -1

// second makes a request whose second target is the given one.
func second(bad string) string { return `{"kind":"word","targets":[` + target + `,` + bad + `]}` }

func with(field string) string { return `{"kind":"mix","targets":[` + target + `],` + field + `}` }

var malformed = []struct {
	path, body string
	status     int
	message    string
	index      int
}{
	{"vectors", ``, 400, "the JSON ends too early", noIndex},
	{"vectors", `[]`, 400, "the JSON must be an object", noIndex},
	{"vectors", `null`, 400, "targets: is missing or empty", noIndex},
	{"vectors", `{} {}`, 400, "not valid JSON at byte 3", noIndex},
	{"vectors", `{"kind":"word","targets":[]}`, 400, "targets: is missing or empty", noIndex},
	{"vectors", `{"kind":"word","targets":{}}`, 400, "targets: must be a list", noIndex},
	{"vectors", `{"targets":[` + target + `]}`, 400, "kind: must be word, mask, mix or frame", noIndex},
	{"vectors", with(`"Layer":1`), 400, "Layer: is not a known field", noIndex},
	{"vectors", with(`"kind":"word"`), 400, "kind: not valid JSON", noIndex},
	{"vectors", with(`"layer":0`), 400, "layer: must be from 1 to 3", noIndex},
	{"vectors", with(`"layer":4`), 400, "layer: must be from 1 to 3", noIndex},
	{"vectors", with(`"layer":1.5`), 400, "layer: must be an integer", noIndex},
	{"vectors", with(`"alpha":1.01`), 400, "alpha: must be from 0 to 1", noIndex},
	{"vectors", with(`"alpha":1e999`), 400, "alpha: must be", noIndex},
	{"vectors", with(`"encoding_format":"hex"`), 400, "encoding_format: must be", noIndex},
	{"vectors", second(`null`), 400, "targets[1].text: is missing", 1},
	{"vectors", second(`"ran"`), 400, "targets[1]: must be an object", 1},
	{"vectors", second(`{"text":"a","end":1}`), 400, "targets[1].start: is missing", 1},
	{"vectors", second(`{"text":"a","start":0,"end":null}`), 400, "targets[1].end: is missing", 1},
	{"vectors", second(`{"text":"","start":0,"end":1}`), 400, "targets[1].text: is empty", 1},
	{"vectors", second(`{"text":"a","start":-1,"end":1}`), 400, "targets[1].start: is negative", 1},
	{"vectors", second(`{"text":"a","start":0,"end":0}`), 400, "targets[1].end: must be greater", 1},
	{"vectors", second(`{"text":"東京","start":0,"end":6}`), 400, "targets[1].end: is 6, but the text has 2 code points", 1},
	{"vectors", second(`{"text":"a","start":1,"end":2}`), 400, "targets[1].start: is 1", 1},
	{"vectors", second(`{"text":"a \u0000 b","start":1,"end":4}`), 400, "targets[1].start: with end, marks no word", 1},
	{"vectors", second(`{"text":"a","start":"0","end":1}`), 400, "targets[1].start: must be an integer", 1},
	{"vectors", second(`{"text":"a","start":0,"end":99999999999999999999}`), 400, "targets[1].end: must be an integer", 1},
	{"vectors", second(`{"text":"a","start":0,"end":1,"lema":"a"}`), 400, "targets[1].lema: is not a known field", 1},
	{"vectors", second(`{"text":"a","start":0,"end":1,"id":{}}`), 400, "targets[1].id: must be a string or a number", 1},
	{"vectors", second("{\"text\":\"a\xff\",\"start\":0,\"end\":1}"), 400, "targets[1].text: not valid JSON at byte 91: invalid UTF-8", 1},
	{"vectors", second(`{"text":"a\ud800","start":0,"end":1}`), 400, "targets[1].text: not valid JSON", 1},
	{"vectors", second(`{"elements":` + strings.Repeat("[", 20_000)), 400, "targets[1].elements", 1},
	{"vectors", second(`{"text":"` + strings.Repeat("a", 1<<20+1) + `","start":0,"end":1}`), 413, "targets[1].text: has 1048577 bytes", 1},
	{"embeddings", `{}`, 400, "input: is missing or empty", noIndex},
	{"embeddings", `{"input":[]}`, 400, "input: is missing or empty", noIndex},
	{"embeddings", `{"input":7}`, 400, "input: must be a string", noIndex},
	{"embeddings", `{"input":["a",""]}`, 400, "input[1]: is empty", 1},
	{"embeddings", `{"input":[[101,102]]}`, 400, "input[0]: must be a string", 0},
	{"embeddings", `{"input":"a","dimensions":8}`, 400, "dimensions: must be 16", noIndex},
	{"embeddings", `{"input":"a","truncate":"yes"}`, 400, "truncate: must be true or false", noIndex},
	{"embeddings", `{"input":["a","` + strings.Repeat("a ", 127) + `"]}`, 413, "input[1]: has 129 tokens, and the model takes 128", 1},
	{"embeddings", `{"input":[` + strings.Repeat(`"a",`, 20_000) + `"a"]}`, 413, "input: has 20001 inputs", noIndex},
	{"embeddings", `{"input":[` + strings.Repeat(`"a",`, 200_000) + `"a"]}`, 413, "input: has more than", noIndex},
	{"senses", `{"clauses":[{"main":[` + strings.Repeat(`[],`, 200_000) + `[]]}]}`, 413, "clauses[0].main: has more than 200000", 0},
	{"vectors", second(`{"elements":{` + strings.Repeat(`"":0,`, 200_000) + `"":0}}`), 413, "targets[1].elements: has more than 200000", 1},
	{"induce", `{"targets":[` + target + `],"method":"magic"}`, 400, "method: must be one of masked", noIndex},
	{"vectors", `{"kind":"frame","layer":1,"targets":[` + target + `]}`, 400, "layer: cannot be chosen", noIndex},
	{"analyze", `{"texts":"a"}`, 400, "texts: must be a list", noIndex},
	{"analyze", `{"texts":[]}`, 400, "texts: is missing or empty", noIndex},
	{"analyze", `{"texts":["a",null]}`, 400, "texts[1]: must be a string", 1},
	{"analyze", `{"texts":["a",1]}`, 400, "texts[1]: must be a string", 1},
	{"analyze", `{"texts":["a"],"include":["trees"]}`, 400, "include: may have only", noIndex},
	{"analyze", `{"texts":["a","` + strings.Repeat("a", 4<<20) + `"]}`, 413, "texts: the texts have 4194305 bytes", noIndex},
	{"embeddings", `{"input":[` + strings.Repeat(`"`+strings.Repeat("a", 1<<20)+`",`, 16) + `"a"]}`, 413, "input: the texts have 16777217 bytes", noIndex},
	{"senses", `{}`, 400, "clauses: is missing or empty, and so is pairs", noIndex},
	{"senses", `{"pairs":[{"main":"a","subordinate":"b"},{"main":"a"}]}`, 400, "pairs[1].subordinate: is missing or empty", 1},
	{"senses", `{"clauses":[{"text":"a b","main":[[0,1]],"subordinate":[[2,4]]}]}`, 400, "clauses[0].subordinate: must have spans", 0},
	{"senses", `{"clauses":[{"text":"a b","main":[[0]],"subordinate":[[2,3]]}]}`, 400, "clauses[0].main.0: must be a list of 2", 0},
	{"match", `{"texts":["a"]}`, 400, "patterns: is missing or empty", noIndex},
	{"match", `{"texts":["a"],"patterns":{}}`, 400, "patterns: must be a list", noIndex},
	{"match", `{"texts":["a"],"patterns":[[{"RIGHT_ID":"a","RIGHT_ATTRS":{}}],[{"RIGHT":"a"}]]}`, 400, "patterns[1].0.RIGHT: is not a known field", 1},
	{"match", `{"texts":["a"],"patterns":[{"RIGHT_ID":"a"}]}`, 400, "patterns[0]: node 0: needs", 0},
	{"induce", `{}`, 400, "targets: is missing or empty, and so are texts", noIndex},
	{"induce", `{"targets":[` + target + `],"texts":["a"]}`, 400, "only one of targets, texts", noIndex},
	{"induce", `{"texts":["a"],"granularity":0}`, 400, "granularity: must be from 0.1 to 10", noIndex},
	{"induce", `{"targets":[` + target + `],"seed":-1}`, 400, "seed: must be an integer from 0 up", noIndex},
	{"induce", `{"method":"verb","targets":[` + target + `,{"text":"a","start":0,"end":2}]}`, 400, "targets[1].end", 1},
}

func TestMalformedRequestsNameTheFieldAndTheInput(t *testing.T) {
	h := start(t, evoke.Options{})
	for _, c := range malformed {
		t.Run(c.message, func(t *testing.T) {
			got := decode[failure](t, h.send(t.Context(), "POST /v1/"+c.path, c.body), c.status).Error
			index := noIndex
			if got.Index != nil {
				index = *got.Index
			}
			if !strings.HasPrefix(got.Message, c.message) || index != c.index || got.Code == "" {
				t.Errorf("got %q, %q at %d", got.Code, got.Message, index)
			}
		})
	}
}

func TestOtherRefusalsHaveTheSameShape(t *testing.T) {
	h := start(t, evoke.Options{})
	for _, c := range []struct {
		route, body string
		headers     []string
		status      int
		code        string
	}{
		{"GET /v2/nothing", "", nil, 404, "not_found"},
		{"GET /v1/vectors", "", nil, 405, "method_not_allowed"},
		{"PROPFIND /v1/vectors", "", nil, 405, "method_not_allowed"},
		{"GET /v1/info", "", []string{"Cookie", strings.Repeat("a", 16<<10)}, 431, "request_header_fields_too_large"},
		{"POST /v1/vectors", "{}", []string{"Content-Encoding", "gzip"}, 415, "unsupported_media_type"},
		{"POST /v1/vectors", "{}", []string{"Request-Timeout", "NaN"}, 400, "invalid_request"},
		{"POST /v1/vectors", strings.Repeat(" ", 64<<20+1), nil, 413, "too_large"},
	} {
		if got := decode[failure](t, h.send(t.Context(), c.route, c.body, c.headers...), c.status); got.Error.Code != c.code {
			t.Errorf("%s: got %+v", c.route, got)
		}
	}
}

func FuzzRequests(f *testing.F) {
	h, paths := start(f, evoke.Options{}), []string{"analyze", "senses", "match", "vectors", "embeddings", "induce", "assign"}
	f.Add(with(`"layer":3`))
	for _, c := range malformed {
		if len(c.body) < 1000 {
			f.Add(c.body)
		}
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, path := range paths {
			if r := h.send(t.Context(), "POST /v1/"+path, body); r.status != http.StatusOK && r.status != http.StatusRequestEntityTooLarge {
				decode[failure](t, r, http.StatusBadRequest)
			}
		}
	})
}
