package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/server"
)

// serveFlags are those of serve, less the engine's.
type serveFlags struct {
	server.Options
	address, metricsAddress, folder string
	memoryMiB                       uint32
}

func serveCommand(options *evoke.Options) *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Answer requests over HTTP",
		Example: "  evoke serve --listen 127.0.0.1:8080 --device cuda --inventories inventories/",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if min(f.Timeout, f.ClientTimeout, f.DrainTimeout, options.QueueTime, options.BatchTimeout) <= 0 {
				return errors.New("--queue and each timeout must be above 0")
			}
			f.Log, f.Metrics, f.RequestMemory = newLog(cmd.ErrOrStderr()), server.NewMetrics(), max(int(f.memoryMiB)<<20, 1)
			options.Lazy, options.OnBatch = false, f.Metrics.ObserveBatch
			if !isTerminal(cmd.ErrOrStderr()) { // so that every line is JSON
				options.OnDownload = newProgress(zap.NewStdLog(f.Log).Writer()).download
			}
			parallel.KeepSpareThreads()
			return f.run(cmd.Context(), *options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.address, "listen", "127.0.0.1:8080", "the address to listen on")
	flags.StringVar(&f.metricsAddress, "metrics-listen", "", "an address that alone has /metrics, and asks for no key")
	flags.StringVar(&f.folder, "inventories", "", "a folder of NAME.evoke files to serve, build and correct (default: only the built-in one)")
	flags.StringVar(&f.APIKey, "api-key", "", "that all requests but probes must send; set it as EVOKE_API_KEY, since flags show in the list of processes")
	flags.StringSliceVar(&f.Hosts, "hosts", nil, "more names to answer to, as behind a proxy; beyond loopback, a server with a key answers to any")
	flags.DurationVar(&f.Timeout, "timeout", server.DefaultTimeout, "the longest that a request may take")
	flags.DurationVar(&f.ClientTimeout, "client-timeout", server.DefaultClientTimeout, "for a client to send its headers, and to send or take each MiB of a body")
	flags.DurationVar(&options.BatchTimeout, "batch-timeout", evoke.DefaultBatchTimeout, "after which a batch is stuck, and the process ends")
	flags.DurationVar(&options.QueueTime, "queue", evoke.DefaultQueueTime, "how much work may wait before requests get 429")
	flags.IntVar(&f.MaxConnections, "max-connections", 0, "beyond which requests get 429 (default: 4096, or what the limit on open files allows)")
	flags.Uint32Var(&f.memoryMiB, "request-memory", server.DefaultRequestMemory>>20, "MiB that the requests under way may take before more get 429")
	flags.DurationVar(&f.DrainDelay, "drain-delay", 5*time.Second, "how long to serve on, unready, after SIGTERM")
	flags.DurationVar(&f.DrainTimeout, "drain-timeout", server.DefaultDrainTimeout, "how long to wait after that for what was accepted")
	flags.BoolVar(&f.LogRequests, "log-requests", true, "log the id, route, status and time of requests")
	return cmd
}

// newLog writes JSON. Of the lines with one message it keeps the first hundred each second, and then one in a hundred.
func newLog(out io.Writer) *zap.Logger {
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.ISO8601TimeEncoder
	core := zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.Lock(zapcore.AddSync(out)), zap.InfoLevel)
	return zap.New(zapcore.NewSamplerWithOptions(core, time.Second, 100, 100))
}

// run tries all that can fail at once before it loads the models, which may take a download.
func (f serveFlags) run(ctx context.Context, options evoke.Options) error {
	if err := f.Check(options.QueueTime); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", f.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	if f.metricsAddress != "" {
		if f.MetricsListener, err = net.Listen("tcp", f.metricsAddress); err != nil {
			return err
		}
		defer f.MetricsListener.Close()
		f.Log.Info("metrics", zap.String("url", "http://"+f.MetricsListener.Addr().String()+"/metrics"))
	}
	if f.Inventories, err = inventory.OpenFolder(f.folder); err != nil {
		return err
	}
	var flush func()
	if f.Traces, flush, err = server.TracesFromEnvironment(ctx, f.Log); err != nil {
		return err
	}
	defer flush()
	if f.DrainTimeout < options.QueueTime {
		f.Log.Warn("--drain-timeout is below --queue, so a shutdown under load will fail some requests")
	}
	return serve(ctx, server.New(nil, f.Options), listener, options)
}

// serve answers probes while the engine opens.
func serve(ctx context.Context, s *server.Server, listener net.Listener, options evoke.Options) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	served, url := make(chan error, 1), zap.String("url", "http://"+listener.Addr().String())
	s.Log.Info("starting", url, zap.String("version", evoke.Version()))
	go func() {
		served <- s.Serve(running, listener)
		stop()
	}()

	engine, err := evoke.Open(running, options)
	if err != nil {
		if stop(); ctx.Err() != nil { // it was asked to stop, and has
			err = nil
		}
		return cmp.Or(<-served, err)
	}
	s.SetEngine(engine)
	info := engine.Info()
	s.Log.Info("serving", url, zap.String("model", info.Model), zap.String("device", string(info.Device)),
		zap.String("precision", string(info.Precision)), zap.Int("workers", info.Workers))
	if err := <-served; err != nil {
		return err // without freeing models that something may still be using
	}
	return engine.Close()
}
