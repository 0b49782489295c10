package frames

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Distances between frame vectors, which have length 1: from 0 to 2, and about 1.4 between unrelated verbs.
// They were tuned on verbs that the analyser was not trained on.
const (
	senseDistance = 0.52 // beyond which two groups of a verb's targets are two units
	frameDistance = 0.78 // up to which units are one frame
	// The direction of n targets strays from that of their sense by about √(noise/n).
	noise = 0.7
	// Hidden verbs have this weight in a unit of up to rareCount targets, and beyond that less by the root of its count.
	hiddenWeight, rareCount = 0.6, 100
)

// What bounds the second step, however large the corpus is.
const (
	linkedUnits   = 5000   // the most frequent; in 14 million words they have nine targets in ten
	hiddenSample  = 16     // targets of each, or fewer to stay within hiddenTargets
	hiddenTargets = 40_000 // which take a CPU core about four minutes
)

func distanceDefaults(Encoder) Settings {
	return Settings{DivideAt: senseDistance, JoinAt: frameDistance}
}

// byDistance stops both steps at a fixed distance. A rule that counts pairs or points would give a
// narrow corpus as many frames as a broad one, and a frequent verb more senses than a rare one.
func byDistance(e Evidence, s Settings) (Clustering, error) {
	apart := func(a, b [][]float32) bool {
		chance := noise/float64(len(a)) + noise/float64(len(b))
		return math.Sqrt(max(cluster.SquaredDistance(cluster.Direction(a), cluster.Direction(b))-chance, 0)) > s.distanceScale()*s.DivideAt
	}
	c := Clustering{UnitOf: divideVerbs(e.Verbs, s.Seed, func(targets []int, rng *rand.Rand) []int {
		return cluster.Divide(cluster.Select(e.Frame, targets), apart, rng)
	})}
	members := cluster.Members(c.UnitOf)
	units := e.prototypes(members)
	c.FrameOf = make([]int, len(units))

	// The frequent units are linked. A rarer one joins the frame that it fits, and those that fit none go round again.
	left := cluster.Indices(len(units))
	slices.SortStableFunc(left, func(a, b int) int { return units[b].Count - units[a].Count })
	for frames := 0; len(left) > 0; {
		linked, rarer := slices.Sorted(slices.Values(left[:min(len(left), linkedUnits)])), left[min(len(left), linkedUnits):]
		centres := make([][]float32, len(linked))
		for i, u := range linked {
			centres[i] = units[u].Direction
		}
		if frames == 0 {
			var err error
			if centres, err = e.withContexts(cluster.Select(members, linked), cluster.Select(units, linked)); err != nil {
				return c, err
			}
		}
		labels := cluster.Agglomerate(centres, cluster.Average, cluster.Euclidean).CutAtDistance(s.distanceScale() * s.JoinAt)
		for i, u := range linked {
			c.FrameOf[u] = frames + labels[i]
		}
		frames, left = frames+slices.Max(labels)+1, c.attach(units, linked, rarer, s)
	}
	return c, nil
}

// prototypes counts each unit's targets as they are in the whole corpus.
func (e Evidence) prototypes(members [][]int) []Prototype {
	sampled := map[string]int{}
	for _, verb := range e.Verbs {
		sampled[verb]++
	}
	units := make([]Prototype, len(members))
	parallel.For(len(units), func(u int) {
		verb := e.Verbs[members[u][0]]
		count := len(members[u]) * cmp.Or(e.Frequency[verb], sampled[verb]) / sampled[verb]
		units[u] = Prototype{LexicalUnit: LexicalUnit{verb, count}, Direction: cluster.Direction(cluster.Select(e.Frame, members[u]))}
	})
	return units
}

// attach gives each rarer unit the frame of the linked one that it fits, and returns those that fit none.
func (c Clustering) attach(units []Prototype, linked, rarer []int, s Settings) (unfit []int) {
	fit, scale := rareUnitFit, float32(s.distanceScale()*s.JoinAt/frameDistance)
	fit.Own, fit.Other = 1-(1-fit.Own)*scale*scale, 1-(1-fit.Other)*scale*scale // a squared distance is 2 − 2·cosine
	matcher, fits := NewMatcher(cluster.Select(units, linked), false), make([]bool, len(rarer))
	parallel.For(len(rarer), func(i int) {
		var match Match
		if match, fits[i] = matcher.Match(units[rarer[i]].Lemma, units[rarer[i]].Direction, fit); fits[i] {
			c.FrameOf[rarer[i]] = c.FrameOf[linked[match.Index]]
		}
	})
	for i, u := range rarer {
		if !fits[i] {
			unfit = append(unfit, u)
		}
	}
	return unfit
}

// withContexts mixes each unit's mean with that of a few of its targets with the verb hidden. What the analyser makes
// of a verb that it has not learned is often wrong in the same way for all its targets, and their contexts are not.
// But it knows a frequent verb, and contexts alone would make one frame of want, try and continue.
func (e Evidence) withContexts(members [][]int, units []Prototype) ([][]float32, error) {
	var sample []int
	most := hiddenSample + 1
	for sample == nil || len(sample) > hiddenTargets {
		sample, most = sample[:0], most-1
		for _, targets := range members {
			count := min(len(targets), most)
			for i := range count {
				sample = append(sample, targets[i*len(targets)/count])
			}
		}
	}
	hidden, err := e.Hidden(sample)
	if err != nil {
		return nil, err
	}
	centres := make([][]float32, len(units))
	for u, targets := range members {
		count := min(len(targets), most)
		weight := hiddenWeight * math.Sqrt(min(rareCount/float64(units[u].Count), 1))
		mix := Mix(cluster.Mean(cluster.Select(e.Frame, targets)), cluster.Mean(hidden[:count]), float32(weight))
		centres[u], hidden = cluster.Unit(mix), hidden[count:]
	}
	return centres, nil
}
