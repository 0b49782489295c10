// Command throughput measures /v1/embeddings through HTTP, at the device's fast precision and at fp32.
// The two servers run in this process and take turns on the same texts, after a check that they agree.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/bench/benchkit"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/command"
	"github.com/evoke-nlp/evoke/models/bert"
)

func main() {
	var options evoke.Options
	var busy turn
	flag.StringVar(&options.Model, "model", "", "as for evoke")
	flag.StringVar((*string)(&options.Device), "device", "auto", "as for evoke")
	flag.IntVar(&options.Workers, "workers", 0, "as for evoke")
	flag.IntVar(&options.BatchTokens, "batch-tokens", 0, "as for evoke")
	flag.IntVar(&busy.clients, "clients", 16, "concurrent clients")
	flag.IntVar(&busy.texts, "texts", 8, "texts in a request")
	flag.StringVar(&busy.format, "format", "base64", "the encoding_format of replies")
	flag.DurationVar(&busy.period, "period", 5*time.Second, "the length of a turn")
	rounds := flag.Int("rounds", 3, "turns for each server")
	command.Run("FILE", `FILE has JSON Lines with "text"`, func(args []string) error { return run(options, busy, *rounds, args[0]) })
}

func run(options evoke.Options, busy turn, rounds int, file string) error {
	texts, err := readTexts(file)
	if err != nil {
		return err
	}
	var servers []*subject
	for _, options.Precision = range []bert.Precision{bert.Auto, bert.FP32} {
		s, err := start(options, texts)
		if err != nil {
			return err
		}
		servers = append(servers, s)
	}
	if err := checkAgreement(servers[0], servers[1], texts[:min(len(texts), 32)]); err != nil {
		return err
	}

	lone := turn{clients: 1, texts: 1, format: busy.format, period: busy.period / 2}
	fmt.Printf("\n%-9s %7s %5s %12s %9s %9s\n", "precision", "clients", "texts", "tokens/s", "p50 ms", "p99 ms")
	for _, t := range []turn{busy, lone} {
		results := make([]result, len(servers))
		for range rounds {
			for i, s := range servers {
				if err := s.drive(context.Background(), t, &results[i]); err != nil {
					return err
				}
			}
		}
		for i, r := range results {
			fmt.Printf("%-9s %7d %5d %12.0f %9.2f %9.2f\n", servers[i].info.Precision, t.clients, t.texts, r.rate(), r.milliseconds(0.5), r.milliseconds(0.99))
		}
		fmt.Printf("%-23s %11.2fx\n", "ratio", results[0].rate()/results[1].rate())
	}
	return nil
}

func readTexts(file string) (texts []string, err error) {
	type row struct {
		Text string `json:"text"`
	}
	err = corpus.ReadJSONLines(corpus.Reader{Stdin: os.Stdin}, file, func(r row, _ corpus.Place) error {
		texts = append(texts, r.Text)
		return corpus.CheckText("text", r.Text)
	})
	if err == nil && len(texts) == 0 {
		err = errors.New(file + " has no texts")
	}
	return texts, err
}

// start runs a server until the process ends.
func start(options evoke.Options, texts []string) (*subject, error) {
	options.QueueTime = time.Hour // a closed loop bounds the queue itself
	engine, err := evoke.Open(context.Background(), options)
	if err != nil {
		return nil, err
	}
	server, err := benchkit.Serve(engine)
	return &subject{Server: server, info: engine.Info(), texts: texts}, err
}

func checkAgreement(fast, exact *subject, texts []string) error {
	var got, want struct {
		Data []struct {
			Embedding []float64 `json:"embedding"`
		} `json:"data"`
	}
	if err := errors.Join(fast.ask(texts, "float", &got), exact.ask(texts, "float", &want)); err != nil {
		return err
	}
	least := 1.0
	for i := range texts {
		a, b := got.Data[i].Embedding, want.Data[i].Embedding
		least = min(least, floats.Dot(a, b)/floats.Norm(a, 2)/floats.Norm(b, 2))
	}
	fmt.Printf("%s on %s, %d layers; least cosine between the two servers %.5f\n", fast.info.Model, fast.info.Device, fast.info.Layers, least)
	if !(least >= 0.98) {
		return errors.New("the two servers disagree")
	}
	return nil
}
