package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
)

// inputFlags are those of every command that reads files.
type inputFlags struct{ encoding, textColumn string }

func (f *inputFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.encoding, "encoding", "", "the encoding of files without a byte-order mark (default: UTF-8)")
	cmd.Flags().StringVar(&f.textColumn, "text-column", "", "the column of a table, or the field of JSON, that has the text (default: text)")
}

func (f *inputFlags) reader(cmd *cobra.Command) corpus.Reader {
	output, _ := os.Stdout.Stat()
	return corpus.Reader{
		Encoding: f.encoding, TextColumn: f.textColumn, Stdin: cmd.InOrStdin(), Output: output,
		OnLeftOut: func(paths []string) {
			const named = 5
			list := strings.Join(paths[:min(len(paths), named)], ", ")
			if len(paths) > named {
				list += fmt.Sprintf(", and %d more", len(paths)-named)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "left out: %s\n", list)
		},
	}
}

// corpusFiles checks the arguments of a command that reads a corpus.
func corpusFiles(cmd *cobra.Command, files []string) error {
	if i := slices.IndexFunc(files, inventory.Format.Is); i >= 0 {
		hint := ""
		if cmd.Flags().Lookup("inventory") != nil {
			hint = "; to apply it, name it with --inventory"
		}
		return fmt.Errorf("%s is an inventory, not a corpus%s", files[i], hint)
	}
	return cobra.MinimumNArgs(1)(cmd, files)
}
