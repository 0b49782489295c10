package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// checkOutput finds out, before a long run, whether path can be written without harm. It changes nothing.
func checkOutput(path string, reader corpus.Reader, inputs []string) (err error) {
	if inventory.Format.Is(path) || shard.Format.Is(path) {
		return fmt.Errorf("%s is an inventory or a shard, and would be overwritten", path)
	}
	if shardsAmong(inputs) == nil {
		if inputs, _, err = reader.Files(inputs...); err != nil {
			return err
		}
	}
	existing, statErr := os.Stat(path)
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = os.Stdin.Stat()
		}
		if statErr == nil && err == nil && os.SameFile(existing, info) {
			return fmt.Errorf("%s is an input, and would be overwritten", path)
		}
	}
	if statErr == nil && existing.Mode()&os.ModeNamedPipe != 0 {
		return nil // closing it would end its reader
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if statErr != nil {
		err = os.Remove(path)
	}
	return errors.Join(err, file.Close())
}

func saveJSONLines[T any](path string, values []T) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(writeJSONLines(file, values), file.Close())
}

func writeJSONLines[T any](w io.Writer, values []T) error {
	buffered := bufio.NewWriter(w)
	for _, value := range values {
		if err := writeJSONLine(buffered, value); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func writeJSONLine(w io.Writer, value any, options ...json.Options) error {
	if err := json.MarshalWrite(w, value, append(options, json.Deterministic(true))...); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
