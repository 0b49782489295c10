package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames"
)

func tuneCommand(engine *evoke.Options) *cobra.Command {
	var method methodFlags
	cmd := &cobra.Command{
		Use:   "tune FILE...",
		Short: `Pick a method's layers, alpha and thresholds on targets with a gold "frame"`,
		Long: `Pick a method's layers, alpha and thresholds on targets with a gold "frame".

The result is one line of flags for induce. Its score on these targets follows on standard error, and flatters it:
judge it on others.`,
		Example: "  evoke induce corpus/ -o corpus.evoke $(evoke tune labelled.jsonl --method masked)",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			var best frames.Trial
			err := method.run(cmd, engine, files, func(job longJob, options evoke.InduceOptions) (err error) {
				best, err = job.Tune(cmd.Context(), job.input, options)
				return err
			})
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "BcF %.1f\n", 100*best.BcF)
			_, err = fmt.Fprintln(cmd.OutOrStdout(), asFlags(best.Settings))
			return err
		},
	}
	method.add(cmd)
	return cmd
}

// asFlags spells the settings that tuning picks.
func asFlags(s frames.Settings) string {
	flags := []string{"--method", s.Method}
	add := func(name string, value any, isSet bool) {
		if isSet {
			flags = append(flags, name, fmt.Sprint(value))
		}
	}
	add("--word-layer", s.WordLayer, s.WordLayer > 0)
	add("--mask-layer", s.MaskLayer, s.MaskLayer > 0)
	if s.Alpha != nil {
		add("--alpha", *s.Alpha, true)
	}
	add("--divide-at", s.DivideAt, s.DivideAt > 0)
	add("--join-at", s.JoinAt, s.JoinAt > 0)
	add("--granularity", *s.Granularity, *s.Granularity != 1)
	add("--seed", s.Seed, s.Seed > 0)
	return strings.Join(flags, " ")
}
