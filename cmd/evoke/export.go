package main

import (
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/frames/inventory"
)

func exportCommand() *cobra.Command {
	var options inventory.ExportOptions
	var examples int
	cmd := &cobra.Command{
		Use:     "export INVENTORY",
		Short:   "Print the frames and their examples, with t-SNE coordinates",
		Example: "  evoke frames export novels.evoke --examples 5 > novels.json\n  evoke frames export novels.evoke --format csv > examples.csv",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&options.Format, "format", "json", "json, csv (a row for each example) or units-csv (for each lexical unit)")
	cmd.Flags().IntVar(&examples, "examples", -1, "the most for each frame; -1 for all")
	return onInventory(cmd, func(inv *inventory.Inventory, _ []string) error {
		if examples != -1 {
			options.Examples = &examples
		}
		return inv.Export(cmd.Context(), cmd.OutOrStdout(), options)
	})
}
