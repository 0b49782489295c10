package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
)

// inputFlags are those of every command that reads files.
type inputFlags struct{ encoding string }

func (f *inputFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.encoding, "encoding", "", "the encoding of files without a byte-order mark (default: UTF-8)")
}

func (f *inputFlags) reader(cmd *cobra.Command) corpus.Reader {
	return corpus.Reader{Encoding: f.encoding, Stdin: cmd.InOrStdin()}
}

// checkInputs finds a wrong path before a long run, not in the middle of it.
func checkInputs(paths []string) error {
	for _, path := range paths {
		if path == "-" {
			continue
		}
		if info, err := os.Stat(path); err != nil {
			return err
		} else if info.IsDir() {
			return fmt.Errorf("%s is a folder; name its files", path)
		}
	}
	return nil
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
