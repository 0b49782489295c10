package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/jsonl"
)

func induceCommand(engine *evoke.Options) *cobra.Command {
	var method methodFlags
	var output outputFlags
	var assignments string
	cmd := &cobra.Command{
		Use:   "induce FILE...",
		Short: "Group the verbs of a corpus into frames",
		Long: `Group the verbs of a corpus into frames.

A FILE has documents, as for analyze, whose every verb is a target; or marked verbs, as FrameNet's XML or as
rows with "text", "start", "end" and perhaps "lemma" and "id"; or the FILEs are all the shards of a corpus.

With -o the result is an inventory, and after an interruption the same command goes on from where it was. Without,
it is a JSON line for each frame. If every target has a gold "frame", the scores follow on standard error.`,
		Example: "  evoke induce novels/ -o novels.evoke\n  evoke induce targets.jsonl --assignments assignments.jsonl > frames.jsonl",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if assignments != "" && assignments != "-" {
				if err := checkAssignments(assignments, output.Path, method.reader(cmd), files); err != nil {
					return err
				}
			}
			induction, err := method.induce(cmd, engine, files, output.Output)
			if err != nil {
				return err
			}
			if err := writeInduction(cmd, induction, assignments, output.Path == ""); err != nil {
				return err
			}
			if induction.Gold == nil {
				_, err := fmt.Fprintf(cmd.ErrOrStderr(), "%d targets in %d frames\n", len(induction.Assignments), len(induction.Frames))
				return err
			}
			return writeScores(cmd.ErrOrStderr(), induction.FrameNames(), induction.Gold)
		},
	}
	method.add(cmd)
	output.add(cmd, "the inventory to write", false)
	cmd.Flags().StringVar(&assignments, "assignments", "", `a file for JSON Lines of {"id", "frame"}, in input order; - prints them instead of the frames`)
	return cmd
}

func (m *methodFlags) induce(cmd *cobra.Command, engine *evoke.Options, files []string, output evoke.Output) (induction *evoke.Induction, err error) {
	err = m.run(cmd, engine, files, func(job longJob, options evoke.InduceOptions) (err error) {
		induction, err = job.Induce(cmd.Context(), job.input, options, output)
		return err
	})
	return induction, err
}

func checkAssignments(path, output string, reader corpus.Reader, inputs []string) error {
	whole := func(path string) string {
		path, _ = filepath.Abs(path)
		return path
	}
	if output != "" && whole(path) == whole(output) {
		return errors.New("--assignments and -o name the same file")
	}
	return checkOutput(path, reader, inputs)
}

func writeInduction(cmd *cobra.Command, induction *evoke.Induction, assignments string, withFrames bool) error {
	if assignments == "-" {
		return jsonl.WriteAll(cmd.OutOrStdout(), induction.Assignments)
	}
	if assignments != "" { // first, since `| head` may end the process
		if err := jsonl.Save(assignments, induction.Assignments); err != nil {
			return err
		}
	}
	if !withFrames {
		return nil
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
	return jsonl.WriteAll(cmd.OutOrStdout(), lines)
}
