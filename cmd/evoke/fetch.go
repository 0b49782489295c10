package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
)

func fetchCommand(options *evoke.Options) *cobra.Command {
	return &cobra.Command{
		Use:     "fetch",
		Short:   "Download and check the models, so that nothing later needs the network",
		Example: "  evoke fetch --model sentence-transformers/all-MiniLM-L6-v2",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			sources, err := evoke.Fetch(cmd.Context(), *options)
			for _, source := range sources {
				fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSuffix(source.Name+"@"+source.Revision, "@"))
			}
			return err
		},
	}
}
