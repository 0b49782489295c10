package main

import (
	"context"
	"strings"
)

// writer takes steps through one of evoke's two interfaces.
type writer interface {
	// name is empty for a step that it cannot take.
	name(step) string
	// begin returns the process that takes a step, and a function that waits for it to be acknowledged.
	begin(context.Context, step) (*process, func() error, error)
	close()
}

type commandWriter struct{ *drill }

func (commandWriter) name(s step) string {
	return strings.Join(s.command[:min(len(s.command), 2)], " ")
}

func (w commandWriter) begin(ctx context.Context, s step) (*process, func() error, error) {
	p, err := w.start([]string{"EVOKE_MODEL=" + tinyModel}, s.command...)
	return p, func() error { return p.wait(ctx) }, err
}

func (commandWriter) close() {}

// httpWriter keeps one server until it is killed.
type httpWriter struct {
	*drill
	server server
}

func (*httpWriter) name(s step) string { return s.method + " " + s.path }

func (w *httpWriter) begin(ctx context.Context, s step) (_ *process, _ func() error, err error) {
	if w.server.process == nil || w.server.hasEnded() {
		w.server, err = w.serve(ctx, "", "--model", tinyModel, "--inventories", w.inventories())
	}
	return w.server.process, func() error { return w.server.perform(ctx, s.method, s.path, s.body) }, err
}

func (w *httpWriter) close() {
	if w.server.process != nil {
		w.server.kill()
	}
}
