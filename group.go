package evoke

import (
	"context"
	"slices"
	"unique"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// selection is some examples of a set, by their indices in order. Nil is all of them.
type selection struct {
	*shard.Set
	indices []int
}

// each numbers the selected examples from 0.
func (s selection) each(ctx context.Context, use func(n int, example shard.Example)) error {
	n := 0
	return s.Each(ctx, func(i int, example shard.Example) error {
		if s.indices == nil || n < len(s.indices) && s.indices[n] == i {
			use(n, example)
			n++
		}
		return nil
	})
}

func (s selection) narrow(numbers []int) selection {
	if s.indices != nil {
		numbers = cluster.Select(s.indices, numbers)
	}
	return selection{s.Set, numbers}
}

func (s selection) verbs(ctx context.Context) (verbs []string, err error) {
	err = s.each(ctx, func(_ int, example shard.Example) { verbs = append(verbs, unique.Make(example.Lemma).Value()) })
	return verbs, err
}

// group runs the method on some examples, or with nil on all. It holds the vectors of only a sample of each
// verb, so that memory grows with the vocabulary and hardly with the text.
func (in *inducer) group(ctx context.Context, examples *shard.Set, indices []int, taken frames.Names) (units []frames.Unit, unitOf []int, err error) {
	all := selection{examples, indices}
	verbs, err := all.verbs(ctx)
	if err != nil || len(verbs) == 0 {
		return nil, nil, err
	}
	sample, err := in.plan.Sample(verbs, in.maxPoints)
	if err != nil {
		return nil, nil, err
	}
	evidence, err := in.evidence(ctx, all.narrow(sample))
	if err != nil {
		return nil, nil, err
	}
	evidence.Frequency = map[string]int{}
	for _, verb := range verbs {
		evidence.Frequency[verb]++
	}
	in.progress.report("clustering", 0, 0)
	c, err := in.cluster(ctx, evidence)
	if err != nil {
		return nil, nil, err
	}

	if len(sample) < len(verbs) {
		nearest, sampled := c.Extend(evidence.Verbs, frames.DividingVector(in.plan, evidence.Frame, evidence.Mask)), c.UnitOf
		c.UnitOf = make([]int, len(verbs))
		err = all.each(ctx, func(n int, example shard.Example) {
			if at, ok := slices.BinarySearch(sample, n); ok {
				c.UnitOf[n] = sampled[at]
			} else {
				c.UnitOf[n] = nearest(example.Lemma, frames.DividingVector(in.plan, example.Frame, example.Mask).Floats())
			}
		})
	}
	return c.Units(verbs, taken), c.UnitOf, err
}

// cluster lets only one large clustering at a time take memory. It cannot be interrupted, but its caller need not wait for it.
func (in *inducer) cluster(ctx context.Context, evidence frames.Evidence) (frames.Clustering, error) {
	points := int64(min(len(evidence.Verbs), in.maxPoints*9/10))
	if err := in.pairs.Acquire(ctx, points*points); err != nil {
		return frames.Clustering{}, context.Cause(ctx)
	}
	var c frames.Clustering
	done := make(chan error, 1)
	go func() {
		defer in.pairs.Release(points * points)
		var err error
		c, err = in.plan.Cluster(evidence)
		done <- err
	}()
	select {
	case err := <-done:
		return c, err
	case <-ctx.Done():
		return frames.Clustering{}, context.Cause(ctx)
	}
}
