package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/evoke-nlp/evoke/internal/jsonl"
)

// step is a write to one inventory, as a request and as a command. It may lack either.
type step struct {
	method, path string
	body         object
	command      []string
}

func (d *drill) inventories() string { return filepath.Join(d.work, "inventories") }

// script returns every kind of write, in an order that can be repeated for ever.
func (d *drill) script() ([]step, error) {
	sentences, err := d.sentences(10_000)
	if err != nil {
		return nil, err
	}
	// What the verbs mean is no matter here: each sentence's first letter is one of twelve, in frames A to D.
	targets := make([]object, len(sentences))
	for i, text := range sentences {
		targets[i] = object{"id": fmt.Sprint("t", i), "text": text, "start": 0, "end": 1, "lemma": fmt.Sprint("v", i%12), "frame": "ABCD"[i%4:][:1]}
	}
	first, more := targets[:len(targets)/2], targets[len(targets)/2:]
	firstFile, moreFile := filepath.Join(d.work, "first.jsonl"), filepath.Join(d.work, "more.jsonl")

	const all, one = "/v1/inventories", "/v1/inventories/drill"
	file, definition := filepath.Join(d.inventories(), inventoryFile), strings.Repeat("It fills many pages. ", 2000)
	change := func(name string, body object, args ...string) step {
		return step{http.MethodPost, one + "/" + name, body, append([]string{"frames", name, file}, args...)}
	}
	remove := step{method: http.MethodDelete, path: one}
	return []step{
		{http.MethodPost, all, object{"name": "drill", "labelled": true, "targets": first}, []string{"frames", "build", firstFile, "-o", file, "--force"}},
		change("rename", object{"frame": "A", "name": "E"}, "A", "E"),
		change("define", object{"frame": "B", "definition": definition}, "B", definition),
		change("split", object{"frame": "C", "name": "F"}, "C", "--name", "F"),
		change("move", object{"lemma": "v0", "to": "B"}, "--lemma", "v0", "--to", "B"),
		change("move", object{"example": "t1", "to": "D"}, "--example", "t1", "--to", "D"),
		change("merge", object{"frames": []string{"D", "B"}}, "D", "B"),
		change("delete", object{"frames": []string{"F"}}, "F"),
		change("add", object{"targets": more}, moreFile),
		change("reembed", nil),
		change("undo", nil),
		remove,
		{http.MethodPost, all, object{"name": "drill", "targets": more}, []string{"induce", moreFile, "-o", file, "--force"}},
		remove,
	}, errors.Join(jsonl.Save(firstFile, first), jsonl.Save(moreFile, more), os.MkdirAll(d.inventories(), 0o777))
}
