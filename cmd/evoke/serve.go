package main

import (
	"errors"
	"net"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/server"
)

func serveCommand(options *evoke.Options) *cobra.Command {
	var address string
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Answer requests over HTTP",
		Example: "  evoke serve --listen 127.0.0.1:8080 --device cuda",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if timeout <= 0 {
				return errors.New("--timeout must be above 0")
			}
			listener, err := net.Listen("tcp", address) // first, so that a taken port fails before a download
			if err != nil {
				return err
			}
			defer listener.Close()

			format := zap.NewProductionEncoderConfig()
			format.EncodeTime = zapcore.ISO8601TimeEncoder
			log := zap.New(zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr())), zap.InfoLevel))
			metrics := server.NewMetrics()
			options.Lazy, options.OnBatch = false, metrics.ObserveBatch
			return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) error {
				info := engine.Info()
				log.Info("serving", zap.String("url", "http://"+listener.Addr().String()), zap.String("model", info.Model),
					zap.String("device", string(info.Device)), zap.String("precision", string(info.Precision)), zap.Int("workers", info.Workers))
				return server.New(engine, server.Options{Log: log, Metrics: metrics, Timeout: timeout}).Serve(cmd.Context(), listener)
			})
		},
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8080", "the address to listen on")
	cmd.Flags().DurationVar(&timeout, "timeout", server.DefaultTimeout, "the longest that a request may take")
	cmd.Flags().DurationVar(&options.QueueTime, "queue", evoke.DefaultQueueTime, "how much work may wait before requests get 429")
	return cmd
}
