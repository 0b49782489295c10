package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
)

// changing completes a command that changes an inventory, and then says what it did.
func changing(cmd *cobra.Command, run func(inv *inventory.Inventory, args []string) (inventory.Change, error)) *cobra.Command {
	return onInventory(cmd, func(inv *inventory.Inventory, args []string) error {
		change, err := run(inv, args)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), printable(change.Description))
		}
		return err
	})
}

func correcting(cmd *cobra.Command, correction func(args []string) inventory.Correction) *cobra.Command {
	return changing(cmd, func(inv *inventory.Inventory, args []string) (inventory.Change, error) {
		return inv.Correct(correction(args))
	})
}

func refs(args []string) []inventory.Ref {
	all := make([]inventory.Ref, len(args))
	for i, arg := range args {
		all[i] = corpus.NewID(arg)
	}
	return all
}

func renameCommand() *cobra.Command {
	return correcting(&cobra.Command{
		Use:     "rename INVENTORY FRAME NAME",
		Short:   "Give a frame another name; its id stays",
		Example: "  evoke frames rename novels.evoke say/reply/cry Speaking",
		Args:    cobra.ExactArgs(3),
	}, func(args []string) inventory.Correction {
		return inventory.Rename{Frame: corpus.NewID(args[0]), Name: args[1]}
	})
}

func defineCommand() *cobra.Command {
	return correcting(&cobra.Command{
		Use:     "define INVENTORY FRAME DEFINITION",
		Short:   "Set a frame's definition",
		Example: `  evoke frames define novels.evoke Speaking "A Speaker utters a Message."`,
		Args:    cobra.ExactArgs(3),
	}, func(args []string) inventory.Correction {
		return inventory.Define{Frame: corpus.NewID(args[0]), Definition: &args[1]}
	})
}

func mergeCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:     "merge INVENTORY FRAME FRAME...",
		Short:   "Merge frames into the first",
		Example: "  evoke frames merge novels.evoke 12 31 --name Arriving",
		Args:    cobra.MinimumNArgs(3),
	}
	cmd.Flags().StringVar(&name, "name", "", "the merged frame's name (default: that of the first)")
	return correcting(cmd, func(args []string) inventory.Correction { return inventory.Merge{Frames: refs(args), Name: name} })
}

func splitCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use:     "split INVENTORY FRAME [VERB...]",
		Short:   "Make a new frame of some of a frame's verbs, or of the smaller half that its vectors suggest",
		Example: "  evoke frames split novels.evoke Speaking ask inquire --name Questioning\n  evoke frames split novels.evoke 7",
		Args:    cobra.MinimumNArgs(2),
	}
	cmd.Flags().StringVar(&name, "name", "", "the new frame's name (default: made of its verbs)")
	return correcting(cmd, func(args []string) inventory.Correction {
		return inventory.Split{Frame: corpus.NewID(args[0]), Lemmas: args[1:], Name: name}
	})
}

func deleteCommand() *cobra.Command {
	return correcting(&cobra.Command{
		Use:     "delete INVENTORY FRAME...",
		Short:   "Delete frames; verbs like theirs then get none",
		Example: "  evoke frames delete novels.evoke 412 413",
		Args:    cobra.MinimumNArgs(2),
	}, func(args []string) inventory.Correction { return inventory.Delete{Frames: refs(args)} })
}

func moveCommand() *cobra.Command {
	var move inventory.Move
	var from, example, to string
	cmd := &cobra.Command{
		Use:     "move INVENTORY (--lemma VERB | --example ID) --to FRAME",
		Short:   "Move a lexical unit, or one example, to another frame",
		Example: "  evoke frames move novels.evoke --lemma cry --from Speaking --to Weeping --new\n  evoke frames move novels.evoke --example 5120 --to Speaking",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&move.Lemma, "lemma", "", "the verb to move")
	cmd.Flags().StringVar(&from, "from", "", "the frame that it leaves, if several have it")
	cmd.Flags().StringVar(&example, "example", "", "the example to move: its number, as show prints it, or its target's id")
	cmd.Flags().StringVar(&to, "to", "", "the frame that it joins")
	cmd.Flags().BoolVar(&move.New, "new", false, "make that frame")
	return correcting(cmd, func([]string) inventory.Correction {
		move.From, move.Example, move.To = corpus.NewID(from), corpus.NewID(example), corpus.NewID(to)
		return move
	})
}

func undoCommand() *cobra.Command {
	return changing(&cobra.Command{
		Use:     "undo INVENTORY",
		Short:   "Take back the last correction or addition",
		Example: "  evoke frames undo novels.evoke",
		Args:    cobra.ExactArgs(1),
	}, func(inv *inventory.Inventory, _ []string) (inventory.Change, error) {
		change, err := inv.Undo()
		change.Description = "undone: " + change.Description
		return change, err
	})
}
