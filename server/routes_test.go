package server_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/x448/float16"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models/bert"
)

const target = `{"text":"We ran home","start":3,"end":6,"lemma":"ran"}`

func TestVectorsInEachFormat(t *testing.T) {
	h := start(t, evoke.Options{})
	want, err := h.engine.Vectors(t.Context(), []evoke.Target{{Text: "We ran home", Start: 3, End: 6}}, evoke.VectorOptions{Kind: evoke.Mix, Layer: 2, Alpha: 0.7})
	testkit.Must(t, err)
	ask := func(format string) reply {
		return h.send(t.Context(), "POST /v1/vectors", `{"kind":"mix","targets":[`+target+`],"encoding_format":"`+format+`"}`)
	}

	plain := decode[struct {
		Model   string
		Vectors [][]float32
	}](t, ask("float"), http.StatusOK)
	if plain.Model != "tiny-bert" || !slices.Equal(plain.Vectors[0], want[0]) {
		t.Errorf("float: got %v, want %v", plain, want)
	}
	wide, half := make([]float32, len(want[0])), make([]float16.Float16, len(want[0]))
	for format, into := range map[string]any{"base64": wide, "base64_float16": half} {
		packed := decode[struct{ Vectors [][]byte }](t, ask(format), http.StatusOK).Vectors[0]
		if n, err := binary.Decode(packed, binary.LittleEndian, into); err != nil || n != len(packed) {
			t.Fatalf("%s: %d bytes, %v", format, len(packed), err)
		}
	}
	for i, x := range want[0] {
		if wide[i] != x || half[i] != float16.Fromfloat32(x) {
			t.Fatalf("value %d is %v and %v, want %v", i, wide[i], half[i], x)
		}
	}
}

func TestEmbeddingsHaveOpenAIsShape(t *testing.T) {
	h := start(t, evoke.Options{})
	type embeddings struct {
		Object, Model string
		Data          []struct {
			Object    string
			Index     int
			Embedding []float32
		}
		Usage struct{ PromptTokens, TotalTokens int }
	}
	one := decode[embeddings](t, h.send(t.Context(), "POST /v1/embeddings", `{"input":"a a"}`), http.StatusOK)
	two := decode[embeddings](t, h.send(t.Context(), "POST /v1/embeddings", `{"input":["a","a a"],"model":"any","user":"u","dimensions":16}`), http.StatusOK)
	if two.Object != "list" || two.Model != "tiny-bert" || two.Usage.PromptTokens != 7 || two.Usage.TotalTokens != 7 ||
		two.Data[1].Object != "embedding" || two.Data[1].Index != 1 || testkit.RelativeError(two.Data[1].Embedding, one.Data[0].Embedding) > 1e-6 {
		t.Errorf("got %+v and %+v", one, two)
	}
}

func TestInduceEchoesIDsAndTakesFrameNetRows(t *testing.T) {
	h := start(t, evoke.Options{})
	r := h.send(t.Context(), "POST /v1/induce", `{"method":"verb","seed":1,"targets":[`+target+`,
		{"id":"<b>","text":"I run","start":2,"end":5,"lemma":"run","frame":"F","elements":[{"name":"x"}],"target":[],"fulltext":true,"split":"dev"},
		{"id":12345678901234567890,"text":"I ran","start":2,"end":5,"lemma":"run"}]}`)
	want := `{"model":"tiny-bert","method":"verb","frames":[{"id":1,"name":"run","size":2,"lexical_units":[{"lemma":"run","count":2}]},` +
		`{"id":2,"name":"ran","size":1,"lexical_units":[{"lemma":"ran","count":1}]}],` +
		`"assignments":[{"id":0,"frame":"ran"},{"id":"<b>","frame":"run"},{"id":12345678901234567890,"frame":"run"}]}`
	if r.body != want {
		t.Errorf(" got %s\nwant %s", r.body, want)
	}
	if r := h.send(t.Context(), "POST /v1/induce", `{"targets":[`+target+`]}`); !strings.Contains(r.body, `"assignments":[{"id":0,"frame":"ran"}]`) {
		t.Errorf("one target gave %s", r.body)
	}
}

func TestRoutesOfTheAnalyser(t *testing.T) {
	h := start(t, evoke.Options{}) // beside another encoder, so it loads at first use
	model := `{"model":"` + h.engine.Info().Analyser + `",`
	for _, c := range [][3]string{
		{
			"analyze", `{"texts":["","We ran home."]}`, `"inventory":"framenet","results":[{"sentences":[]},` +
				`{"sentences":[{"start":0,"end":12,"verbs":[{"start":3,"end":6,"lemma":"run","frame":"Self_motion","frame_id":`,
		},
		{"assign", `{"targets":[{"text":"We ran home.","start":3,"end":6}]}`, `"inventory":"framenet","results":[{"id":0,"lemma":"run","frame":"Self_motion",`},
		{"senses", `{"pairs":[{"id":1,"main":"We ran","connective":"because","subordinate":"it rained"}]}`, `"results":[{"sense":"CAUSE","probabilities":{"CAUSE":1}}]}`},
		{
			"match", `{"texts":["We ran."],"patterns":[{"RIGHT_ID":"v","RIGHT_ATTRS":{"DEP":"ROOT"}}]}`,
			`"results":[{"matches":[{"pattern":0,"sentence":0,"start":3,"end":6,"nodes":{"v":{"start":3,"end":6,"form":"ran"`,
		},
		{"induce", `{"texts":["We ran home."],"method":"analyser"}`, `"method":"analyser","frames":[{"id":1,"name":"run","size":1,` +
			`"lexical_units":[{"lemma":"run","count":1}]}],"assignments":[{"id":"0:3","frame":"run"}]}`},
		{"vectors", `{"kind":"frame","targets":[` + target + `]}`, `"vectors":[[`},
	} {
		if r := h.send(t.Context(), "POST /v1/"+c[0], c[1]); !strings.HasPrefix(r.body, model+c[2]) {
			t.Errorf("%s: got %s", c[0], r.body)
		}
	}
}

func TestRepliesMatchTheOpenAPIDocument(t *testing.T) {
	h := start(t, evoke.Options{})
	h.finish(t, "POST /v1/inventories", `{"name":"a","targets":[`+target+`]}`)
	type body struct {
		Content map[string]struct{ Schema map[string]string }
	}
	served := h.send(t.Context(), "GET /openapi.json", "")
	served.body = regexp.MustCompile(`\[("\w+"),"null"\]`).ReplaceAllString(served.body, "$1") // huma cannot read what it writes for null
	document := decode[struct {
		Paths map[string]map[string]struct {
			RequestBody body
			Responses   map[string]body
		}
		Components struct{ Schemas map[string]*huma.Schema }
	}](t, served, http.StatusOK)
	registry := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	for name, schema := range document.Components.Schemas {
		schema.PrecomputeMessages()
		registry.Map()[name] = schema
	}
	validate := func(route string, b body, content string) {
		var result huma.ValidateResult
		schema := registry.SchemaFromRef(b.Content["application/json"].Schema["$ref"])
		huma.Validate(registry, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, decode[any](t, reply{body: content}, 0), &result)
		if len(result.Errors) > 0 {
			t.Errorf("%s: %v in %s", route, result.Errors, content)
		}
	}

	for route, request := range map[string]string{
		"POST /v1/vectors":                        `{"kind":"word","layer":1,"encoding_format":"base64","targets":[` + target + `]}`,
		"POST /v1/embeddings":                     `{"input":"a"}`,
		"POST /v1/analyze":                        `{"texts":["Give it up if you can.",""],"include":["words","vectors"]}`,
		"POST /v1/senses":                         `{"clauses":[{"text":"go as he goes","connective":"as","main":[[0,2]],"subordinate":[[6,13]],"sense":"TIME"}]}`,
		"POST /v1/match":                          `{"texts":["Go"],"patterns":[[{"RIGHT_ID":"a","RIGHT_ATTRS":{"LOWER":{"IN":["go"]}}}]]}`,
		"POST /v1/induce":                         `{"targets":[{"id":"a","text":"go","start":0,"end":2,"elements":[]}]}`,
		"POST /v1/assign":                         `{"inventory":"a","targets":[` + target + `]}`,
		"POST /v1/inventories/{inventory}/rename": `{"frame":1,"name":"b"}`,
		"GET /v1/inventories":                     "", "GET /v1/inventories/{inventory}/frames": "", "GET /v1/inventories/{inventory}/frames/{frame}": "", "GET /v1/jobs": "",
		"GET /v1/info": "", "GET /healthz": "", "GET /readyz": "",
	} {
		method, path, _ := strings.Cut(route, " ")
		operation := document.Paths[path][strings.ToLower(method)]
		route = strings.NewReplacer("{inventory}", "a", "{frame}", "1").Replace(route)
		validate(route, operation.Responses["200"], h.send(t.Context(), route, request).body)
		if request != "" {
			validate(route, operation.RequestBody, request)
			validate(route, operation.Responses["default"], h.send(t.Context(), route, "{}").body)
		}
	}
}

func TestMetricsExistBeforeAnyRequestAndCount(t *testing.T) {
	h := start(t, evoke.Options{})
	for _, count := range []string{"0", "1"} {
		metrics := h.send(t.Context(), "GET /metrics", "").body
		for _, series := range []string{
			`evoke_requests_total{route="/v1/embeddings",status="200"}`, `evoke_requests_total{route="/v1/vectors",status="400"}`,
			`evoke_request_duration_seconds_count{route="/v1/embeddings"}`, "evoke_batch_tokens_count", "evoke_queue_wait_seconds_count",
		} {
			if !strings.Contains(metrics, series+" "+count+"\n") {
				t.Errorf("no %s %s", series, count)
			}
		}
		h.send(t.Context(), "POST /v1/embeddings", `{"input":"a"}`)
		h.send(t.Context(), "POST /v1/vectors", `{}`)
	}
}

func TestNaNIsNeverA200(t *testing.T) {
	dir := testkit.CopyOf(t, "tiny-bert")
	path := filepath.Join(dir, "model.safetensors")
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	data := content[8+binary.LittleEndian.Uint64(content):]
	copy(data, bytes.Repeat([]byte{0xff}, 4)) // one NaN, in the first norm's shift
	testkit.Must(t, os.WriteFile(path, content, 0o600))

	for _, precision := range []bert.Precision{bert.FP32, bert.Int8} {
		_, err := evoke.Open(t.Context(), evoke.Options{Model: dir, Device: gpu.CPU, Precision: precision, RuntimeDir: testkit.RuntimeDir()})
		testkit.MustFail(t, err, "gives wrong answers")

		h := start(t, evoke.Options{Model: dir, Precision: precision, Lazy: true}) // which checks nothing at the start
		for route, request := range map[string]string{
			"POST /v1/vectors":    `{"kind":"mask","encoding_format":"base64","targets":[` + target + `]}`,
			"POST /v1/embeddings": `{"input":"a","encoding_format":"base64"}`,
			"POST /v1/induce":     `{"targets":[` + target + `]}`,
		} {
			if got := decode[failure](t, h.send(t.Context(), route, request), http.StatusInternalServerError); got.Error.Code != "not_finite" {
				t.Errorf("%s: got %+v", route, got)
			}
		}
	}
}

func TestServerTimingShowsAWaitInTheQueue(t *testing.T) {
	const stall = 50 * time.Millisecond
	h := start(t, evoke.Options{})
	h.gate.Lock()
	replies := make(chan reply, 2)
	send := func() { replies <- h.send(t.Context(), "POST /v1/embeddings", `{"input":"a"}`) }
	go send()
	<-h.ran
	go send()
	h.awaitWaiting(t, 3)
	time.Sleep(stall)
	h.gate.Unlock()

	var queue, model [2]float64
	for i := range queue {
		_, err := fmt.Sscanf((<-replies).header.Get("Server-Timing"), "tokenise;dur=%f, queue;dur=%f, model;dur=%f", new(float64), &queue[i], &model[i])
		testkit.Must(t, err)
	}
	if least := stall.Seconds() * 1000; max(queue[0], queue[1]) < least || max(model[0], model[1]) < least {
		t.Errorf("one request stalled in its batch and one behind it, but queue is %v and model %v", queue, model)
	}
}
