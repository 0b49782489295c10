package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/models/analyser"
)

// question is a request, with the answer that an idle server gave.
type question struct {
	path         string
	body, answer []byte
	// work is its bytes of text times the layers that they pass, over the mean of its mix. A full queue
	// favours small requests, so a count of replies would flatter it.
	work float64
}

// ask returns an error unless the answer is right.
func (a address) ask(ctx context.Context, q question) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := a.exchange(ctx, callers, http.MethodPost, q.path, q.body)
	if err != nil {
		return err
	}
	if err := compareJSON(answer, q.answer); err != nil {
		return fmt.Errorf("%s: a wrong answer: %w", q.path, err)
	}
	return nil
}

// route is one kind of request.
type route struct {
	path, field string // which takes the inputs
	layers      int
	others      object
}

const analyserLayers, encoderLayers = analyser.Layers, 12

var (
	analyze = route{"/v1/analyze", "texts", analyserLayers, nil}
	routes  = []route{
		analyze,
		{"/v1/analyze", "texts", analyserLayers, object{"include": []string{"words", "vectors"}}},
		{"/v1/embeddings", "input", encoderLayers, nil},
		{"/v1/vectors", "targets", encoderLayers - 1, object{"kind": "word"}},
		{"/v1/vectors", "targets", analyserLayers, object{"kind": "frame"}},
		{"/v1/assign", "targets", analyserLayers, nil},
		{"/v1/senses", "clauses", analyserLayers, nil},
		{"/v1/match", "texts", analyserLayers, object{"patterns": []object{
			{"RIGHT_ID": "verb", "RIGHT_ATTRS": object{"POS": "VERB"}},
			{"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "object", "RIGHT_ATTRS": object{"DEP": "obj"}},
		}}},
	}
)

// input is a text, a target or a clause.
type input struct {
	value any
	text  string
}

// prepare makes a question of each route in each size, so many times over, and has an idle server answer them.
func (d *drill) prepare(ctx context.Context, idle address, routes []route, sizes []int, times int) (mix []question, err error) {
	inputs, err := d.inputs(ctx, idle)
	if err != nil {
		return nil, err
	}
	rng, total := rand.New(rand.NewPCG(0, 0)), 0.0
	for i := range len(routes) * len(sizes) * times {
		r, size := routes[i%len(routes)], sizes[i/len(routes)%len(sizes)]
		q, pool := question{path: r.path}, inputs[r.field]
		var values []any
		for _, k := range rng.Perm(len(pool))[:min(size, len(pool))] {
			values, q.work = append(values, pool[k].value), q.work+float64(len(pool[k].text)*r.layers)
		}
		body := object{r.field: values}
		maps.Copy(body, r.others)
		if q.body, err = json.Marshal(body); err != nil {
			return nil, err
		}
		if q.answer, err = idle.exchange(ctx, callers, http.MethodPost, q.path, q.body); err != nil {
			return nil, err
		}
		mix, total = append(mix, q), total+q.work
	}
	for i := range mix {
		mix[i].work *= float64(len(mix)) / total
	}
	return mix, nil
}

// inputs returns those for each field of a request. The server finds the targets and clauses.
func (d *drill) inputs(ctx context.Context, idle address) (map[string][]input, error) {
	texts, err := d.sentences(12_000)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Results []struct {
			Sentences []struct {
				Verbs     []evoke.Verb `json:"verbs"`
				Relations []struct {
					Main        []clauses.Span `json:"main"`
					Subordinate []clauses.Span `json:"subordinate"`
				} `json:"relations"`
			} `json:"sentences"`
		} `json:"results"`
	}
	if err := idle.call(ctx, http.MethodPost, analyze.path, object{"texts": texts}, &reply); err != nil {
		return nil, err
	}
	inputs := map[string][]input{}
	for i, result := range reply.Results {
		add := func(field string, value any) { inputs[field] = append(inputs[field], input{value, texts[i]}) }
		add("texts", texts[i])
		add("input", texts[i])
		if len(result.Sentences) != 1 {
			continue
		}
		s := result.Sentences[0]
		if len(s.Verbs) > 0 { // only one, since those of one text would share its pass
			add("targets", object{"text": texts[i], "start": s.Verbs[0].Start, "end": s.Verbs[0].End})
		}
		if len(s.Relations) > 0 {
			add("clauses", clauses.Clause{Text: texts[i], Main: s.Relations[0].Main, Subordinate: s.Relations[0].Subordinate})
		}
	}
	if len(inputs["targets"]) == 0 || len(inputs["clauses"]) == 0 {
		return nil, errors.New(d.text + " has no verbs, or no subordinate clauses")
	}
	return inputs, nil
}
