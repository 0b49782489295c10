package main

import (
	"errors"
	"net"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/server"
)

func serveCommand(options *evoke.Options) *cobra.Command {
	var address, folder string
	var served server.Options
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Answer requests over HTTP",
		Example: "  evoke serve --listen 127.0.0.1:8080 --device cuda --inventories inventories/",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if served.Timeout <= 0 {
				return errors.New("--timeout must be above 0")
			}
			listener, err := net.Listen("tcp", address) // first, so that a taken port fails before a download
			if err != nil {
				return err
			}
			defer listener.Close()
			if served.Inventories, err = inventory.OpenFolder(folder); err != nil {
				return err
			}

			format := zap.NewProductionEncoderConfig()
			format.EncodeTime = zapcore.ISO8601TimeEncoder
			log := zap.New(zapcore.NewCore(zapcore.NewJSONEncoder(format), zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr())), zap.InfoLevel))
			served.Log, served.Metrics = log, server.NewMetrics()
			options.Lazy, options.OnBatch = false, served.Metrics.ObserveBatch
			return withEngine(cmd.Context(), *options, func(engine *evoke.Engine) error {
				info := engine.Info()
				log.Info("serving", zap.String("url", "http://"+listener.Addr().String()), zap.String("model", info.Model),
					zap.String("device", string(info.Device)), zap.String("precision", string(info.Precision)), zap.Int("workers", info.Workers))
				return server.New(engine, served).Serve(cmd.Context(), listener)
			})
		},
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8080", "the address to listen on")
	cmd.Flags().StringVar(&folder, "inventories", "", "a folder of NAME.evoke files to serve, build and correct (default: only the built-in one)")
	cmd.Flags().StringVar(&served.APIKey, "api-key", "", "that all requests but probes must send; set it as EVOKE_API_KEY, since flags show in the list of processes")
	cmd.Flags().StringSliceVar(&served.Hosts, "hosts", nil, "names besides localhost that a server on loopback answers to, as behind a proxy")
	cmd.Flags().DurationVar(&served.Timeout, "timeout", server.DefaultTimeout, "the longest that a request may take")
	cmd.Flags().DurationVar(&options.QueueTime, "queue", evoke.DefaultQueueTime, "how much work may wait before requests get 429")
	return cmd
}
