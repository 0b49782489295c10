package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  evoke version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "evoke", evoke.Version())
			return err
		},
	}
}
