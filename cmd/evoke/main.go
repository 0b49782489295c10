// Command evoke analyses text over HTTP, and does the same work on files.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/server"
)

func main() {
	ctx, cmd := untilSignal(), newCommand()
	cmd.SetIn(stdinUntil(ctx))
	if err := cmd.ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "evoke:", err)
		os.Exit(1)
	}
}

// untilSignal returns a context whose cause tells SIGTERM from Ctrl-C. A second signal ends the process at once.
func untilSignal() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		cause := errors.New("interrupted")
		if <-signals == syscall.SIGTERM {
			cause = server.ErrTerminated
		}
		signal.Stop(signals)
		cancel(cause)
	}()
	return ctx
}

func newCommand() *cobra.Command {
	options := evoke.Options{Lazy: true}
	root := &cobra.Command{
		Use:           "evoke",
		Short:         "Find the frames that verbs evoke",
		Long:          "Find the frames that verbs evoke.\n\nEvery flag has a variable: --batch-tokens is EVOKE_BATCH_TOKENS. A flag overrides its variable.",
		Example:       "  evoke analyze novel.txt\n  evoke induce novel.txt -o novel.evoke\n  evoke serve",
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			options.OnDownload = newProgress(cmd.ErrOrStderr()).download
			return readVariables(cmd.Flags())
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&options.Model, "model", models.DefaultID, "the encoder, a BERT, RoBERTa or XLM-R checkpoint: a hub id, id@revision or a folder")
	flags.StringVar(&options.Lexicon, "lexicon", "", "a file of clause constructions to add to the built-in ones")
	flags.StringVar(&options.SenseModel, "sense-model", "", "a folder with a classifier of sentence pairs, to choose senses in place of the analyser")
	flags.StringVar((*string)(&options.Device), "device", string(gpu.Auto), "auto, cpu or cuda")
	flags.StringVar((*string)(&options.Precision), "precision", string(bert.Auto), "auto, fp32, int8 (CPU) or fp16 (CUDA)")
	flags.IntVar(&options.Workers, "workers", 0, "batches that run at once (default: one a core, or 2 on CUDA)")
	flags.IntVar(&options.BatchTokens, "batch-tokens", 0, "tokens in a batch (default: suits the device)")
	flags.StringVar(&options.RuntimeDir, "runtime-dir", "", "the folder of ONNX Runtime (default: ../lib/evoke beside this program)")

	root.AddCommand(serveCommand(&options), analyzeCommand(&options), induceCommand(&options), matchCommand(&options))
	root.AddCommand(framesCommand(&options), assignCommand(&options), embedCommand(&options), vectorsCommand(&options), tuneCommand(&options))
	root.AddCommand(mineCommand(&options), convertCommand(), lexiconCommand(), evalCommand(&options), benchCommand(), fetchCommand(&options), versionCommand())
	return root
}

// group returns a command that only holds others.
func group(name, summary string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// readVariables sets each flag that was not given from its variable.
func readVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "EVOKE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed {
			if bad := flag.Value.Set(value); bad != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", name, bad))
			}
		}
	})
	return err
}

func withEngine(ctx context.Context, options evoke.Options, use func(*evoke.Engine) error) error {
	engine, err := evoke.Open(ctx, options)
	if err != nil {
		return err
	}
	return errors.Join(use(engine), engine.Close())
}
