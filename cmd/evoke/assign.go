package main

import (
	"bufio"
	"errors"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/jsonl"
)

func addInventoryFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "inventory", inventory.BuiltIn, "the inventory whose frames verbs get: a file, or the built-in one")
}

func assignCommand(engine *evoke.Options) *cobra.Command {
	var input inputFlags
	var path string
	cmd := &cobra.Command{
		Use:     "assign FILE...",
		Short:   "Give each verb of targets, text or shards its frame from an inventory",
		Example: "  evoke assign targets.jsonl --inventory corpus.evoke",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			assigner, err := inventory.LoadAssigner(path)
			if err != nil {
				return err
			}
			return input.runJob(cmd, engine, files, func(job longJob) error {
				out := bufio.NewWriter(cmd.OutOrStdout())
				err := job.AssignEach(cmd.Context(), job.input, assigner, job.progress, func(a evoke.Assigned) error { return jsonl.Write(out, a) })
				return errors.Join(err, out.Flush())
			})
		},
	}
	input.add(cmd)
	addInventoryFlag(cmd, &path)
	return cmd
}
