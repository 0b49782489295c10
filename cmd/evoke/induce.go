package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
)

// inducer holds the flags that `induce` and `eval frames` share.
type inducer struct {
	engine  *evoke.Options
	reader  corpus.Reader
	options evoke.InduceOptions
}

func (in *inducer) addFlags(cmd *cobra.Command) {
	methods := frames.MethodNames()
	cmd.Flags().StringVar(&in.options.Method, "method", methods[0], "one of "+strings.Join(methods, ", "))
	cmd.Flags().Uint64Var(&in.options.Seed, "seed", 0, "the same input and seed give the same frames")
	cmd.Flags().StringVar(&in.reader.Encoding, "encoding", "", "the encoding of files without a byte-order mark (default: UTF-8)")
}

func (in *inducer) read(cmd *cobra.Command, files []string) (*corpus.Targets, error) {
	in.reader.Stdin = cmd.InOrStdin()
	return in.reader.ReadTargets(files...)
}

func (in *inducer) induce(cmd *cobra.Command, input *corpus.Targets) (induction *evoke.Induction, err error) {
	in.options.Progress = newProgress(cmd.ErrOrStderr()).tokens
	err = withEngine(cmd.Context(), *in.engine, func(engine *evoke.Engine) (err error) {
		induction, err = engine.Induce(cmd.Context(), input.Targets, in.options)
		return input.Locate(err)
	})
	return induction, err
}

func induceCommand(engine *evoke.Options) *cobra.Command {
	in := inducer{engine: engine}
	var assignments string
	cmd := &cobra.Command{
		Use:   "induce FILE...",
		Short: "Group marked verbs into frames",
		Long: `Group marked verbs into frames.

A FILE has JSON Lines of {"text", "start", "end"}, with "lemma" and "id" where they are known, and may be
gzipped; - is standard input. The result is a JSON line for each frame. If every target has a gold "frame",
the scores follow on standard error.`,
		Example: "  evoke induce targets.jsonl --assignments assignments.jsonl > frames.jsonl",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			input, err := in.read(cmd, files)
			if err != nil {
				return err
			}
			if assignments != "" && assignments != "-" {
				if err := checkOutput(assignments, files); err != nil {
					return err
				}
			}
			induction, err := in.induce(cmd, input)
			if err != nil {
				return err
			}
			if err := writeInduction(cmd, induction, assignments); err != nil {
				return err
			}
			if slices.Contains(input.Gold, "") {
				_, err := fmt.Fprintf(cmd.ErrOrStderr(), "%d targets in %d frames\n", len(input.Targets), len(induction.Frames))
				return err
			}
			return writeScores(cmd.ErrOrStderr(), frameNames(induction), input.Gold)
		},
	}
	in.addFlags(cmd)
	cmd.Flags().StringVar(&assignments, "assignments", "", `a file for JSON Lines of {"id", "frame"}, in input order; - prints them instead of the frames`)
	return cmd
}

func writeInduction(cmd *cobra.Command, induction *evoke.Induction, assignments string) error {
	if assignments == "-" {
		return writeJSONLines(cmd.OutOrStdout(), induction.Assignments)
	}
	if assignments != "" { // first, since `| head` may end the process
		if err := saveJSONLines(assignments, induction.Assignments); err != nil {
			return err
		}
	}
	members := map[string][]corpus.ID{}
	for _, a := range induction.Assignments {
		members[a.Frame] = append(members[a.Frame], a.ID)
	}
	type line struct {
		frames.Frame
		Targets []corpus.ID `json:"targets"`
	}
	lines := make([]line, len(induction.Frames))
	for i, frame := range induction.Frames {
		lines[i] = line{frame, members[frame.Name]}
	}
	return writeJSONLines(cmd.OutOrStdout(), lines)
}

func frameNames(induction *evoke.Induction) []string {
	names := make([]string, len(induction.Assignments))
	for i, a := range induction.Assignments {
		names[i] = a.Frame
	}
	return names
}
