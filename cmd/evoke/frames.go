package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames/inventory"
)

func framesCommand(engine *evoke.Options) *cobra.Command {
	cmd := group("frames", "Read, correct, extend and export an inventory",
		listCommand(), showCommand(), exportCommand(), historyCommand(),
		renameCommand(), defineCommand(), mergeCommand(), splitCommand(), deleteCommand(), moveCommand(), undoCommand(),
		buildCommand(engine), addCommand(engine), reembedCommand(engine), stripCommand())
	cmd.Long = cmd.Short + `.

INVENTORY is a file that induce -o or frames build wrote, or the built-in ` + inventory.BuiltIn + `. FRAME is a name or an id.`
	cmd.Example = "  evoke frames list novels.evoke | head\n  evoke frames show novels.evoke 2\n  evoke frames rename novels.evoke 2 Speaking"
	return cmd
}

// onInventory completes a command whose first argument is an inventory. run gets the others.
func onInventory(cmd *cobra.Command, run func(inv *inventory.Inventory, args []string) error) *cobra.Command {
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return inventory.Use(args[0], func(inv *inventory.Inventory) error { return run(inv, args[1:]) })
	}
	return cmd
}

func buildCommand(engine *evoke.Options) *cobra.Command {
	var input inputFlags
	var output outputFlags
	cmd := &cobra.Command{
		Use:     "build FILE... -o INVENTORY",
		Short:   `Make an inventory of targets that each have a "frame"`,
		Example: "  evoke frames build labelled.csv -o mine.evoke",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			err := input.runJob(cmd, engine, files, func(job longJob) error {
				return job.BuildInventory(cmd.Context(), job.input, job.progress, output.Output)
			})
			if err != nil {
				return err
			}
			return inventory.Use(output.Path, func(inv *inventory.Inventory) error { return writeSummary(cmd, inv) })
		},
	}
	input.add(cmd)
	output.add(cmd, "the inventory to write", true)
	return cmd
}

func writeSummary(cmd *cobra.Command, inv *inventory.Inventory) error {
	s, err := inv.Summary()
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "%d examples in %d frames, with the vectors of %s\n", s.Examples, s.Frames, s.Space.Model)
	}
	return err
}

func addCommand(engine *evoke.Options) *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:   "add INVENTORY FILE...",
		Short: "Add the verbs of more documents, or more targets",
		Long: `Add the verbs of more documents, or more targets.

A target with a "frame" goes to the frame of that name. Any other verb goes to the frame that it fits, and those
that fit none make new frames. What the inventory has already, from the same source, is passed over.`,
		Example: "  evoke frames add novels.evoke emma.txt",
		Args:    cobra.MinimumNArgs(2),
	}
	input.add(cmd)
	return changing(cmd, func(inv *inventory.Inventory, files []string) (change inventory.Change, err error) {
		err = input.runJob(cmd, engine, files, func(job longJob) (err error) {
			change, err = job.AddToInventory(cmd.Context(), inv, job.input, job.progress)
			return err
		})
		return change, err
	})
}

func reembedCommand(engine *evoke.Options) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reembed INVENTORY",
		Short:   "Make the vectors again with the current model, keeping every frame and correction",
		Example: "  evoke frames reembed novels.evoke",
		Args:    cobra.ExactArgs(1),
	}
	return onInventory(cmd, func(inv *inventory.Inventory, _ []string) error {
		err := withProgress(cmd, engine, func(e *evoke.Engine, progress evoke.Progress) error { return e.Reembed(cmd.Context(), inv, progress) })
		if err != nil {
			return err
		}
		return writeSummary(cmd, inv)
	})
}

func stripCommand() *cobra.Command {
	var output outputFlags
	cmd := &cobra.Command{
		Use:     "strip INVENTORY -o COPY",
		Short:   "Copy an inventory without its examples: small, free of the corpus's sentences, and assigning the same",
		Example: "  evoke frames strip novels.evoke -o served/novels.evoke\n  evoke frames strip framenet -o mine.evoke",
		Args:    cobra.ExactArgs(1),
	}
	output.add(cmd, "the copy to write", true)
	return onInventory(cmd, func(inv *inventory.Inventory, _ []string) error { return inv.Strip(output.Path, output.Replace) })
}
