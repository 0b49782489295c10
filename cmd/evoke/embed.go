package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/shard"
)

func embedCommand(engine *evoke.Options) *cobra.Command {
	var method methodFlags
	var output outputFlags
	var given string
	cmd := &cobra.Command{
		Use:   "embed FILE... -o SHARD",
		Short: "Embed a corpus, or one share of it, for induce to cluster",
		Long: `Embed a corpus, or one share of it, for induce to cluster.

Give every shard the same FILEs, in the same order. After an interruption, the same command goes on from where it was.`,
		Example: "  evoke embed corpus/ --shard 0/2 -o 0.shard\n  evoke embed corpus/ --shard 1/2 -o 1.shard\n  evoke induce 0.shard 1.shard -o corpus.evoke",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			share, err := shard.ParseShare(given)
			if err != nil {
				return err
			}
			if shardsAmong(files) != nil {
				return errors.New("the input is embedded already")
			}
			return method.run(cmd, engine, files, func(job longJob, options evoke.InduceOptions) error {
				return job.WriteShard(cmd.Context(), job.input, share, options, output.Output)
			})
		},
	}
	method.addVectorFlags(cmd)
	output.add(cmd, "the shard to write", true)
	cmd.Flags().StringVar(&given, "shard", shard.Whole.String(), "I/N: share I of N, counted from 0")
	return cmd
}
