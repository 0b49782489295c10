package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
)

func evalFramesCommand(engine *evoke.Options) *cobra.Command {
	var method methodFlags
	var assignments string
	cmd := &cobra.Command{
		Use:     "frames FILE...",
		Short:   `Score induced frames against the targets' gold "frame"`,
		Example: "  evoke eval frames labelled.jsonl --method masked\n  evoke eval frames labelled.jsonl --assignments assignments.jsonl",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			input, err := method.reader(cmd).ReadTargets(files...)
			if err != nil {
				return err
			}
			gold := corpus.Labels(input)
			if i := slices.Index(gold, ""); i >= 0 {
				return fmt.Errorf("%s: frame: is missing, and scoring needs it", input[i].Place)
			}
			var found []string
			if assignments != "" {
				found, err = method.reader(cmd).ReadAssignments(assignments, input)
			} else {
				found, err = method.frameNames(cmd, engine, input)
			}
			if err != nil {
				return err
			}
			return writeScores(cmd.OutOrStdout(), found, gold)
		},
	}
	method.add(cmd)
	cmd.Flags().StringVar(&assignments, "assignments", "", `score these JSON Lines of {"id", "frame"} instead of running a method`)
	cmd.MarkFlagsMutuallyExclusive("assignments", "method")
	return cmd
}

func (m *methodFlags) frameNames(cmd *cobra.Command, engine *evoke.Options, targets []corpus.Entry) (names []string, err error) {
	options, err := m.options()
	if err != nil {
		return nil, err
	}
	input, err := evoke.FromEntries(targets)
	if err != nil {
		return nil, err
	}
	err = withProgress(cmd, engine, func(e *evoke.Engine, progress evoke.Progress) error {
		options.Progress = progress
		induction, err := e.Induce(cmd.Context(), input, options, evoke.Output{})
		if err == nil {
			names = induction.FrameNames()
		}
		return err
	})
	return names, err
}

func writeScores(w io.Writer, found, gold []string) error {
	_, frames := cluster.Label(found)
	_, goldFrames := cluster.Label(gold)
	s := cluster.Score(found, gold)
	_, err := fmt.Fprintf(w, "%d targets in %d frames (gold: %d)\nPu  %5.1f  iPu %5.1f  PiF %5.1f\nBcP %5.1f  BcR %5.1f  BcF %5.1f\n",
		len(gold), frames, goldFrames, 100*s.Purity, 100*s.InversePurity, 100*s.PiF, 100*s.Precision, 100*s.Recall, 100*s.BcF)
	return err
}
