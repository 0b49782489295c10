package main

import (
	"context"
	"io"
	"os"
	"sync"
)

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
