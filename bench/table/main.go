// Command table rebuilds the results table of Yamada, Sasano and Takeda (2021), beside their figures.
package main

import (
	"context"
	"flag"
	"fmt"
	"regexp"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/bench/benchkit"
	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// The paper's Table 3, and then the default method.
var rows = []struct {
	method, published string // frames, PiF and BcF
}{
	{"verb", "1017 | 54.9 | 48.7"},
	{"arefyev", "995 | 61.6 | 51.7"},
	{"anwar", "891 | 60.2 | 50.3"},
	{"ribeiro", "542 | 57.5 | 46.5"},
	{"one-step-ward", "393 | 56.0 | 45.6"},
	{"one-step-average", "393 | 48.5 | 34.9"},
	{"verb-ward", "164 | 62.7 | 51.6"},
	{"verb-average", "412 | 70.1 | 61.4"},
	{"average-ward", "291 | 58.8 | 47.3"},
	{"average-average", "479 | 69.0 | 59.4"},
	{"masked-ward", "167 | 61.8 | 51.1"},
	{"masked", "410 | 73.0 | 64.4"},
	{"analyser", " | | "},
}

func main() {
	only := flag.String("methods", "", "a regular expression for the rows to run")
	benchkit.Main(func(ctx context.Context, b benchkit.Bench) error {
		wanted, err := regexp.Compile(*only)
		if err != nil {
			return err
		}
		test, err := b.Embedded(ctx, "test", "masked", "test")
		if err != nil {
			return err
		}
		defer test.Close()

		fmt.Println("| Method | Units | Frames | Pu / iPu / PiF | BcP / BcR / BcF | Published frames | PiF | BcF | Seconds |")
		fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- | --- |")
		for _, row := range rows {
			if !wanted.MatchString(row.method) {
				continue
			}
			start := time.Now()
			in, err := induce(ctx, b, test, row.method)
			if err != nil {
				return fmt.Errorf("%s: %w", row.method, err)
			}
			s := cluster.Score(in.FrameNames(), in.Gold)
			fmt.Printf("| `%s` | %d | %d | %.1f / %.1f / %.1f | %.1f / %.1f / %.1f | %s | %.0f |\n", row.method, in.Units, len(in.Frames),
				100*s.Purity, 100*s.InversePurity, 100*s.PiF, 100*s.Precision, 100*s.Recall, 100*s.BcF, row.published, time.Since(start).Seconds())
		}
		return nil
	})
}

func induce(ctx context.Context, b benchkit.Bench, test *shard.Set, method string) (*evoke.Induction, error) {
	settings := frames.Settings{Method: method}
	if method == "one-step-ward" || method == "one-step-average" {
		settings.JoinAt = 393.0 / 1017 // the paper gives its control the true number of frames
	}
	return b.Induce(ctx, evoke.Corpus{Shards: test}, evoke.InduceOptions{Settings: settings}, evoke.Output{})
}
