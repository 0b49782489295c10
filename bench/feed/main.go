// Command feed measures how many tokens a second one core can prepare for a model and take back from it, which
// bounds what a GPU can be given. Built with the tag replay, the model costs nothing after a request's first time.
// The figures count all of the process's CPU time, the client's and the garbage collector's included.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/batching"
	"github.com/evoke-nlp/evoke/bench/benchkit"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/command"
)

const textsARequest, wordsAText = 64, 40

func main() {
	period := flag.Duration("period", 3*time.Second, "for each kind of work")
	profile := flag.String("profile", "", "the start of a file name for each kind of work's CPU profile")
	command.Run("FILE", "FILE is as for evoke analyze", func(args []string) error { return run(args[0], *period, *profile) })
}

func run(file string, period time.Duration, profile string) error {
	texts, err := readTexts(file, 4*textsARequest)
	if err != nil {
		return err
	}
	var tokens atomic.Int64
	// One worker with a GPU's batches makes the same ones each time.
	engine, err := evoke.Open(context.Background(), evoke.Options{
		Lazy: true, Workers: 1, BatchTokens: 16384, OnBatch: func(s batching.Stats) { tokens.Add(int64(s.Tokens)) },
	})
	if err != nil {
		return err
	}
	server, err := benchkit.Serve(engine)
	if err != nil {
		return err
	}
	for _, work := range []struct {
		name string
		do   func(texts []string) error
	}{
		{"embeddings", func(texts []string) error {
			return server.Post("/v1/embeddings", map[string]any{"input": texts, "encoding_format": "base64"}, nil)
		}},
		{"trees-and-relations", func(texts []string) error {
			_, err := engine.Analyze(context.Background(), texts, evoke.Include{Relations: true})
			return err
		}},
		{"analyze", func(texts []string) error { return server.Post("/v1/analyze", map[string]any{"texts": texts}, nil) }},
	} {
		round := func() (err error) {
			for request := range slices.Chunk(texts, textsARequest) {
				err = errors.Join(err, work.do(request))
			}
			return err
		}
		if err := round(); err != nil {
			return err
		}
		before := tokens.Load()
		took, err := repeat(round, period, profile, work.name)
		if err != nil {
			return err
		}
		fmt.Printf("%-20s %9.0f tokens a second a core\n", work.name, float64(tokens.Load()-before)/took.Seconds())
	}
	return nil
}

// readTexts returns paragraphs, cut to about 50 tokens.
func readTexts(file string, count int) (texts []string, err error) {
	for document, err := range (corpus.Reader{}).Documents(file) {
		if err != nil {
			return nil, err
		}
		for paragraph := range strings.SplitSeq(document.Text, "\n\n") {
			if words := strings.Fields(paragraph); len(words) >= wordsAText {
				if texts = append(texts, strings.Join(words[:wordsAText], " ")); len(texts) == count {
					return texts, nil
				}
			}
		}
	}
	return nil, fmt.Errorf("%s has fewer than %d paragraphs of %d words", file, count, wordsAText)
}

// repeat returns the CPU time that it took.
func repeat(round func() error, period time.Duration, profile, name string) (took time.Duration, err error) {
	if profile != "" {
		file, err := os.Create(profile + name + ".pprof")
		if err != nil {
			return 0, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return 0, err
		}
		defer pprof.StopCPUProfile()
	}
	before := cpuTime()
	for start := time.Now(); time.Since(start) < period && err == nil; {
		err = round()
	}
	return cpuTime() - before, err
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // which fails only for another first argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
