package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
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

// stdinUntil returns standard input as a reader that a signal can interrupt. It reads nothing until asked to.
func stdinUntil(ctx context.Context) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	return lazyReader{reader, sync.OnceFunc(func() {
		go func() {
			_, err := io.Copy(writer, os.Stdin)
			writer.CloseWithError(err)
		}()
	})}
}

type lazyReader struct {
	io.Reader
	start func()
}

func (r lazyReader) Read(p []byte) (int, error) {
	r.start()
	return r.Reader.Read(p)
}
