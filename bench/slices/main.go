// Command slices scores the methods of induction on small, narrow and skewed parts of a labelled corpus,
// where a stopping rule that suits the whole of it may fail.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/command"
)

var methods = []string{"analyser", "masked", "verb"}

// Each draws the indices of some targets.
var slicers = []struct {
	name string
	draw func([]corpus.Entry, *rand.Rand) []int
}{
	{"20 targets", sample(20)},
	{"200 targets", sample(200)},
	{"ten frames", tenFrames},
	{"Zipf's law", zipf},
}

func sample(size int) func([]corpus.Entry, *rand.Rand) []int {
	return func(input []corpus.Entry, rng *rand.Rand) []int {
		return rng.Perm(len(input))[:min(size, len(input))]
	}
}

func tenFrames(input []corpus.Entry, rng *rand.Rand) []int {
	frames := shuffledGroups(corpus.Labels(input), rng)
	return slices.Concat(frames[:min(10, len(frames))]...)
}

// zipf gives the verb of rank r up to 300/r of its targets, and ranks those with more targets higher.
func zipf(input []corpus.Entry, rng *rand.Rand) (indices []int) {
	lemmas := make([]string, len(input))
	for i, target := range input {
		lemmas[i] = target.Lemma
	}
	verbs := shuffledGroups(lemmas, rng)
	verbs = verbs[:min(300, len(verbs))]
	slices.SortStableFunc(verbs, func(a, b []int) int { return len(b) - len(a) })
	for rank, targets := range verbs {
		rng.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
		indices = append(indices, targets[:min(300/(rank+1), len(targets))]...)
	}
	return indices
}

func shuffledGroups(keys []string, rng *rand.Rand) [][]int {
	groups := cluster.Groups(keys)
	rng.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	return groups
}

func main() {
	seeds := flag.Uint64("seeds", 3, "slices of each kind")
	command.Run("FILE", "FILE has targets with lemmas and gold frames", func(args []string) error {
		if *seeds == 0 {
			return errors.New("-seeds must be at least 1")
		}
		return run(context.Background(), args[0], *seeds)
	})
}

func run(ctx context.Context, file string, seeds uint64) (err error) {
	input, err := corpus.Reader{}.ReadTargets(file)
	if err != nil {
		return err
	}
	if slices.Contains(corpus.Labels(input), "") {
		return errors.New("a target has no frame")
	}
	engine, err := evoke.Open(ctx, evoke.Options{Lazy: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, engine.Close()) }()

	fmt.Printf("mean BcF of %d slices\n%-12s %9s\n", seeds, "", methods)
	for _, slicer := range slicers {
		means := make([]float64, len(methods))
		for seed := range seeds {
			drawn := slicer.draw(input, rand.New(rand.NewPCG(seed, 0)))
			slice, err := evoke.FromEntries(cluster.Select(input, drawn))
			if err != nil {
				return err
			}
			for m, method := range methods {
				induction, err := engine.Induce(ctx, slice, evoke.InduceOptions{Settings: frames.Settings{Method: method}}, evoke.Output{})
				if err != nil {
					return err
				}
				means[m] += 100 * cluster.Score(induction.FrameNames(), induction.Gold).BcF / float64(seeds)
			}
		}
		fmt.Printf("%-12s %9.1f\n", slicer.name, means)
	}
	return nil
}
