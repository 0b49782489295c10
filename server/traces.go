package server

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
)

const tracerName = "github.com/evoke-nlp/evoke/server"

// TracesFromEnvironment follows the standard OTEL_ variables, and returns nil unless they name an endpoint.
// flush sends the last spans, and does not wait long for a collector that is down.
func TracesFromEnvironment(ctx context.Context, log *zap.Logger) (traces trace.TracerProvider, flush func(), err error) {
	setting := func(name string) string {
		return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
	}
	if setting("ENDPOINT") == "" || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return nil, func() {}, nil
	}
	if protocol := setting("PROTOCOL"); protocol != "" && protocol != "http/protobuf" {
		return nil, nil, fmt.Errorf("OTEL_EXPORTER_OTLP_PROTOCOL is %q, and traces go only by http/protobuf, usually to port 4318", protocol)
	}
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, nil, err
	}
	service, err := resource.New(ctx, resource.WithTelemetrySDK(),
		resource.WithAttributes(attribute.String("service.name", "evoke"), attribute.String("service.version", evoke.Version())), resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("traces were lost", zap.Error(err)) }))
	provider := sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))
	return provider, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}

func (s *Server) startSpan(c *fiber.Ctx) trace.Span {
	caller := propagation.TraceContext{}.Extract(context.Background(),
		propagation.MapCarrier{"traceparent": strings.Clone(c.Get("Traceparent")), "tracestate": strings.Clone(c.Get("Tracestate"))})
	_, span := s.Traces.Tracer(tracerName).Start(caller, methodOf(c.Request()), trace.WithSpanKind(trace.SpanKindServer))
	return span
}

// endSpan adds a child for each stage. The stages know nothing of traces, so it goes by the stopwatch.
func (s *Server) endSpan(x *exchange, method string, status int) {
	defer x.span.End()
	if !x.span.IsRecording() {
		return
	}
	x.span.SetName(method + " " + x.route)
	x.span.SetAttributes(attribute.String("http.request.method", method), attribute.String("http.route", x.route),
		attribute.Int("http.response.status_code", status), attribute.String("evoke.request_id", x.id))
	if status >= http.StatusInternalServerError {
		x.span.SetStatus(codes.Error, x.reason)
	}
	if x.stopwatch == nil {
		return
	}
	tracer, parent := s.Traces.Tracer(tracerName), trace.ContextWithSpan(context.Background(), x.span)
	stage := func(name string, from, to time.Time) {
		_, span := tracer.Start(parent, name, trace.WithTimestamp(from))
		span.End(trace.WithTimestamp(to))
	}
	for _, pass := range x.stopwatch.Passes() {
		stage("tokenise", pass.Began, pass.Queued)
		stage("queue", pass.Queued, pass.Started)
		stage("model", pass.Started, pass.Done)
	}
}
