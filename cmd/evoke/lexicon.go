package main

import (
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/clauses"
)

func lexiconCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "lexicon",
		Short:   "Print the built-in lexicon of clause constructions",
		Example: "  evoke lexicon | less",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(clauses.BuiltInFile)
			return err
		},
	}
}
