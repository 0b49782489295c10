package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// outputFlags are those of a command that makes a file.
type outputFlags struct{ evoke.Output }

func (o *outputFlags) add(cmd *cobra.Command, usage string, required bool) {
	cmd.Flags().StringVarP(&o.Path, "output", "o", "", usage)
	cmd.Flags().BoolVar(&o.Replace, "force", false, "replace the output, if it is a file of the same kind")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		switch {
		case o.Path == "" && required:
			return errors.New("-o is missing: " + usage)
		case o.Path == "-":
			return errors.New("-o needs a file")
		}
		return nil
	}
}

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
