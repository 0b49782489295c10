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
	inputFlags
	engine  *evoke.Options
	options evoke.InduceOptions
}

func (in *inducer) addFlags(cmd *cobra.Command) {
	in.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&in.options.Method, "method", "", strings.Join(frames.MethodNames(true), ", ")+" (default: analyser, or masked with --model)")
	flags.Float64Var(&in.options.Granularity, "granularity", 1, "above 1 for more and finer frames, below for fewer; from 0.1 to 10")
	flags.Uint64Var(&in.options.Seed, "seed", 0, "the same input and seed give the same frames")
}

func (in *inducer) induce(cmd *cobra.Command, input *corpus.Corpus) (induction *evoke.Induction, err error) {
	if err := evoke.CheckGranularity(in.options.Granularity); err != nil {
		return nil, err
	}
	progress := newProgress(cmd.ErrOrStderr())
	defer progress.close()
	in.options.Progress = progress.step
	err = withEngine(cmd.Context(), *in.engine, func(engine *evoke.Engine) (err error) {
		if len(input.Documents) > 0 {
			induction, err = engine.InduceFromDocuments(cmd.Context(), input.Documents, in.options)
			return err
		}
		induction, err = engine.Induce(cmd.Context(), input.Targets.Targets, in.options)
		return corpus.Locate(err, input.Targets.Places)
	})
	return induction, err
}

func induceCommand(engine *evoke.Options) *cobra.Command {
	in := inducer{engine: engine}
	var assignments string
	cmd := &cobra.Command{
		Use:   "induce FILE...",
		Short: "Group the verbs of a corpus into frames",
		Long: `Group the verbs of a corpus into frames.

A FILE has documents, as for analyze, whose every verb is a target; or marked verbs, as FrameNet's XML or as
rows with "text", "start", "end" and perhaps "lemma" and "id". The result is a JSON line for each frame.
If every target has a gold "frame", the scores follow on standard error.`,
		Example: "  evoke induce novel.txt > frames.jsonl\n  evoke induce targets.jsonl --assignments assignments.jsonl > frames.jsonl",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			input, err := in.reader(cmd).ReadCorpus(files...)
			if err != nil {
				return err
			}
			if assignments != "" && assignments != "-" {
				if err := checkOutput(assignments, in.reader(cmd), files); err != nil {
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
			gold := input.Targets.Gold
			if len(gold) == 0 || slices.Contains(gold, "") {
				_, err := fmt.Fprintf(cmd.ErrOrStderr(), "%d targets in %d frames\n", len(induction.Assignments), len(induction.Frames))
				return err
			}
			return writeScores(cmd.ErrOrStderr(), induction.FrameNames(), gold)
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
