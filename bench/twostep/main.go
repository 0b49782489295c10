// Command twostep times the two steps of the method masked on FrameNet's test set, for bench/reference/clustering.py.
// It prints the seconds, and then each target's frame.
package main

import (
	"context"
	"fmt"
	"time"

	"github.com/evoke-nlp/evoke/bench/benchkit"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
)

func main() { benchkit.Main(run) }

func run(ctx context.Context, b benchkit.Bench) error {
	test, err := b.Embedded(ctx, "test", "masked", "test")
	if err != nil {
		return err
	}
	defer test.Close()
	var e frames.Evidence
	err = test.Each(ctx, func(_ int, x shard.Example) error {
		e.Verbs, e.Word, e.Mask = append(e.Verbs, x.Lemma), append(e.Word, x.Word.Floats()), append(e.Mask, x.Mask.Floats())
		return nil
	})
	if err != nil {
		return err
	}
	plan, err := frames.Settings{Method: "masked"}.Plan(frames.Encoder{Layers: b.Info().Layers})
	if err != nil {
		return err
	}

	start := time.Now()
	c, err := plan.Cluster(e)
	fmt.Println(time.Since(start).Seconds())
	for _, label := range c.Labels() {
		fmt.Println(label)
	}
	return err
}
