package main

import (
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
)

func evalCommand(engine *evoke.Options) *cobra.Command {
	cmd := group("eval", "Score results against gold labels",
		evalFramesCommand(engine), evalParseCommand(engine), evalSensesCommand(engine), evalClausesCommand(engine))
	cmd.Example = "  evoke eval frames labelled.jsonl\n  evoke eval parse en_ewt-ud-test.conllu"
	return cmd
}
