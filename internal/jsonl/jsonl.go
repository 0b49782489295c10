// Package jsonl writes JSON Lines.
package jsonl

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/go-json-experiment/json"
)

// Save makes a file of some values.
func Save[T any](path string, values []T) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(WriteAll(file, values), file.Close())
}

// WriteAll writes a line for each value.
func WriteAll[T any](w io.Writer, values []T) error {
	buffered := bufio.NewWriter(w)
	for _, value := range values {
		if err := Write(buffered, value); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// Write writes one line, with the keys of any map in order.
func Write(w io.Writer, value any, options ...json.Options) error {
	if err := json.MarshalWrite(w, value, append(options, json.Deterministic(true))...); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}
