// Command pipeline measures what the analyser's graph keeps of its speed once all the rest is around it:
// splitting, tokenising, batching, decoding, relations and JSON. The three contenders take turns on the same text.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/bench/load"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/command"
)

func main() {
	var options evoke.Options
	flag.StringVar((*string)(&options.Device), "device", "auto", "as for evoke")
	size := flag.Int("bytes", 300_000, "how much of the file's text a turn takes")
	rounds := flag.Int("rounds", 3, "turns for each contender")
	command.Run("FILE", "FILE is as for evoke analyze", func(args []string) error {
		if *rounds < 1 {
			return errors.New("-rounds must be at least 1")
		}
		return run(context.Background(), options, args[0], *size, *rounds)
	})
}

func run(ctx context.Context, options evoke.Options, file string, size, rounds int) (err error) {
	var documents []evoke.Document
	for document, err := range (corpus.Reader{}).Documents(file) {
		if err != nil {
			return err
		}
		if documents, size = append(documents, document), size-len(document.Text); size <= 0 {
			break
		}
	}
	engine, err := evoke.Open(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()
	bare, err := newBareGraph(ctx, engine.Info(), documents)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bare.Close()) }()

	names := []string{"bare graph", "analyze, no relations", "analyze"}
	turns := []func() error{
		bare.run,
		func() error { return analyze(ctx, engine, documents, evoke.Include{}) },
		func() error { return analyze(ctx, engine, documents, evoke.Include{Relations: true}) },
	}
	rates := make([][]float64, len(turns))
	for range rounds {
		for i, turn := range turns {
			start := time.Now()
			if err := turn(); err != nil {
				return err
			}
			rates[i] = append(rates[i], float64(bare.tokens)/time.Since(start).Seconds())
		}
	}
	median := func(values []float64) float64 { return load.Quantile(values, 0.5) }
	fmt.Printf("%d tokens on %s, median of %d turns\n", bare.tokens, engine.Info().Device, rounds)
	for i, name := range names {
		fmt.Printf("%-22s %8.0f tokens/s  %.3f×  turns: %.0f\n", name, median(rates[i]), median(rates[i])/median(rates[0]), rates[i])
	}
	return nil
}

func analyze(ctx context.Context, engine *evoke.Engine, documents []evoke.Document, include evoke.Include) error {
	for result, err := range engine.AnalyzeEach(ctx, corpus.Each(documents), evoke.StreamOptions{Include: include}) {
		if err == nil {
			err = json.MarshalWrite(io.Discard, result.Analysis, json.Deterministic(true))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
