package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/npy"
)

// methodFlags are those of every command that runs a method of induction.
type methodFlags struct {
	inputFlags
	settings             frames.Settings
	wordVectors, vectors string
}

// addVectorFlags adds those that decide which vectors are needed.
func (m *methodFlags) addVectorFlags(cmd *cobra.Command) {
	m.inputFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&m.settings.Method, "method", "", strings.Join(frames.MethodNames(true), ", ")+" (default: that of the shards; analyser; or masked with --model)")
	flags.IntVar(&m.settings.WordLayer, "word-layer", 0, "the encoder's layer for WORD (default: the method's)")
	flags.IntVar(&m.settings.MaskLayer, "mask-layer", 0, "the encoder's layer for MASK (default: the method's)")
}

func (m *methodFlags) add(cmd *cobra.Command) {
	m.addVectorFlags(cmd)
	flags := cmd.Flags()
	flags.Var(optionalFloat{&m.settings.Granularity}, "granularity", "above 1 for more and finer frames, below for fewer; from 0.1 to 10 (default 1)")
	flags.Uint64Var(&m.settings.Seed, "seed", 0, "the same input and seed give the same frames")
	flags.Var(optionalFloat{&m.settings.Alpha}, "alpha", "the weight of MASK in Mix (default: the method's)")
	flags.Float64Var(&m.settings.DivideAt, "divide-at", 0, "the first step's threshold (default: the method's)")
	flags.Float64Var(&m.settings.JoinAt, "join-at", 0, "the second step's threshold (default: the method's)")
	flags.StringVar(&m.wordVectors, "word-vectors", "", "for anwar, a word2vec or GloVe file (default: the encoder's input embeddings)")
	flags.StringVar(&m.vectors, "vectors", "", "for ribeiro, a .npy matrix with a row for each target (default: WORD)")
}

func (m *methodFlags) options() (options evoke.InduceOptions, err error) {
	options.Settings = m.settings
	if m.wordVectors != "" {
		_, err = os.Stat(m.wordVectors)
		options.WordVectors = func(wanted map[string]bool) (map[string][]float32, error) {
			return corpus.Reader{}.ReadWordVectors(m.wordVectors, wanted)
		}
	}
	if m.vectors != "" && err == nil {
		options.TargetVectors, err = readMatrix(m.vectors)
	}
	return options, err
}

// run is runJob with the options of the flags.
func (m *methodFlags) run(cmd *cobra.Command, engine *evoke.Options, files []string, use func(longJob, evoke.InduceOptions) error) error {
	options, err := m.options()
	if err != nil {
		return err
	}
	return m.runJob(cmd, engine, files, func(job longJob) error {
		options.Progress = job.progress
		return use(job, options)
	})
}

func readMatrix(path string) ([][]float32, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	matrix, err := npy.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return matrix, nil
}

// optionalFloat is a flag for which 0 is a value like any other.
type optionalFloat struct{ value **float64 }

func (optionalFloat) Type() string   { return "float" }
func (optionalFloat) String() string { return "" }

func (f optionalFloat) Set(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	*f.value = &value
	return err
}
