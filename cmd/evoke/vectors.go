package main

import (
	"bufio"
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/internal/npy"
)

func vectorsCommand(engine *evoke.Options) *cobra.Command {
	var input inputFlags
	var options evoke.VectorOptions
	var targets string
	cmd := &cobra.Command{
		Use:     "vectors FILE... > MATRIX.npy",
		Short:   "Write a vector for each verb of text, targets or shards, as a NumPy matrix",
		Example: "  evoke vectors novel.txt --targets verbs.jsonl > vectors.npy\n  evoke vectors targets.jsonl --kind mask --layer 8 > mask.npy",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			if isTerminal(cmd.OutOrStdout()) {
				return errors.New("the result is binary: send it to a file, as with > vectors.npy")
			}
			if targets != "" {
				if err := checkOutput(targets, input.reader(cmd), files); err != nil {
					return err
				}
			}
			return input.runJob(cmd, engine, files, func(job longJob) error {
				options.Layer = cmp.Or(options.Layer, job.Info().DefaultLayer)
				return writeVectors(cmd, job, options, targets)
			})
		},
	}
	input.add(cmd)
	cmd.Flags().StringVar((*string)(&options.Kind), "kind", string(evoke.Frame), "frame, word, mask or mix")
	cmd.Flags().IntVar(&options.Layer, "layer", 0, "the encoder's layer (default: the last but one)")
	cmd.Flags().Float64Var(&options.Alpha, "alpha", frames.DefaultAlpha, "the weight of mask in mix")
	cmd.Flags().StringVar(&targets, "targets", "", "a file for the target of each row, as JSON Lines")
	return cmd
}

// writeVectors makes the file of targets, if one is named, only once the vectors are ready.
func writeVectors(cmd *cobra.Command, job longJob, options evoke.VectorOptions, targets string) error {
	matrix := bufio.NewWriter(cmd.OutOrStdout())
	var file *os.File
	var rows *bufio.Writer
	start := func(count, width int) (err error) {
		if targets != "" {
			if file, err = os.Create(targets); err != nil {
				return err
			}
			rows = bufio.NewWriter(file)
		}
		return npy.WriteHeader(matrix, count, width)
	}
	err := job.EachVector(cmd.Context(), job.input, options, job.progress, start, func(t evoke.Target, vector []float32) error {
		if err := npy.WriteRow(matrix, vector); err != nil || rows == nil {
			return err
		}
		return jsonl.Write(rows, corpus.RowOf(t, ""))
	})
	if rows != nil {
		err = errors.Join(err, rows.Flush(), file.Close())
	}
	if err != nil {
		return err
	}
	return matrix.Flush()
}
