package frames

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// This file has the methods of Yamada, Sasano and Takeda (2021).

// Facts of the paper's development set, from FrameNet 1.7.
const (
	// DefaultAlpha is the best weight of MASK in Mix.
	DefaultAlpha = 0.7

	maxFramesOfAVerb = 4
	unitsAVerb       = 300.0 / 255
	framesAVerb      = 169.0 / 255
	framePairShare   = 390.0 / 44850 // of all pairs of lexical units, those in one frame
)

// firstStep divides verbs on MASK, which does not see their spelling, and returns each target's unit.
type firstStep struct {
	divideAt float64
	divide   func(Evidence, Settings) []int
	measure  func(census) float64 // what divideAt would be for other gold frames
}

var (
	byXMeans  = firstStep{maxFramesOfAVerb, divideByXMeans, census.maxFramesOfAVerb}
	byLinkage = firstStep{unitsAVerb, divideByLinkage, census.unitsAVerb}
	undivided = firstStep{divide: func(e Evidence, _ Settings) []int { return FromLabels(e.Verbs, e.Verbs).UnitOf }}
)

// divideByXMeans makes at most DivideAt units of a verb.
func divideByXMeans(e Evidence, s Settings) []int {
	return divideVerbs(e.Verbs, s.Seed, func(targets []int, rng *rand.Rand) []int {
		return cluster.XMeans(cluster.Select(e.Mask, targets), int(s.DivideAt), rng)
	})
}

// divideByLinkage cuts the trees of all verbs at one distance: that which leaves DivideAt units a verb on average.
func divideByLinkage(e Evidence, s Settings) []int {
	byVerb := cluster.Groups(e.Verbs)
	trees := make([]cluster.Dendrogram, len(byVerb))
	parallel.For(len(byVerb), func(v int) {
		trees[v] = cluster.Agglomerate(cluster.Select(e.Mask, byVerb[v]), cluster.Average, cluster.Euclidean)
	})
	treeOf, heights := map[int]cluster.Dendrogram{}, []float64{0}
	for v, tree := range trees {
		treeOf[byVerb[v][0]] = tree
		for _, merge := range tree.Merges {
			heights = append(heights, merge.Distance)
		}
	}
	slices.Sort(heights)
	undone := int(math.Round(max(s.DivideAt-1, 0) * float64(len(byVerb)))) // each leaves one more unit
	height := heights[max(len(heights)-1-undone, 0)]
	return divideVerbs(e.Verbs, s.Seed, func(targets []int, _ *rand.Rand) []int { return treeOf[targets[0]].CutAtDistance(height) })
}

// maskedMethod joins units on Mix, until the share JoinAt of all their pairs lie in one frame.
func maskedMethod(name string, first firstStep, linkage cluster.Linkage, alpha float64) method {
	return method{
		name: name, Needs: WordAndMask, defaults: mixDefaults(alpha, first.divideAt, framePairShare),
		measureDivideAt: first.measure, measureJoinAt: census.framePairShare,
		cluster: func(e Evidence, s Settings) (Clustering, error) {
			unitOf := first.divide(e, s)
			units := cluster.Members(unitOf)
			if len(units) > MaxPoints {
				return Clustering{}, fault.TooLarge("method", "takes at most %d lexical units; there are %d", MaxPoints, len(units))
			}
			tree := cluster.Agglomerate(e.mixes(units, s), linkage, cluster.Euclidean)
			return Clustering{unitOf, tree.CutAtPairShare(s.JoinAt / *s.Granularity)}, nil
		},
	}
}

// oneStepMethod is the paper's control. It clusters all targets at once, into JoinAt frames for each verb.
func oneStepMethod(name string, linkage cluster.Linkage) method {
	return method{
		name: name, Needs: WordAndMask, defaults: mixDefaults(0, 0, framesAVerb), allAtOnce: true,
		measureJoinAt: census.framesAVerb,
		cluster: func(e Evidence, s Settings) (Clustering, error) {
			alone := cluster.Members(cluster.Indices(len(e.Verbs)))
			count := int(math.Round(s.JoinAt * *s.Granularity * float64(len(cluster.Groups(e.Verbs)))))
			return FromLabels(e.Verbs, cluster.Agglomerate(e.mixes(alone, s), linkage, cluster.Euclidean).CutInto(count)), nil
		},
	}
}

func mixDefaults(alpha, divideAt, joinAt float64) func(Encoder) Settings {
	return func(e Encoder) Settings {
		return Settings{WordLayer: e.DefaultLayer(), MaskLayer: e.DefaultLayer(), Alpha: &alpha, DivideAt: divideAt, JoinAt: joinAt}
	}
}

// mixes returns the mean Mix of each group of targets.
func (e Evidence) mixes(groups [][]int, s Settings) [][]float32 {
	mixes := make([][]float32, len(groups))
	parallel.For(len(groups), func(g int) {
		word, mask := cluster.Select(e.Word, groups[g]), cluster.Select(e.Mask, groups[g])
		mixes[g] = Mix(cluster.Mean(word), cluster.Mean(mask), float32(*s.Alpha))
	})
	return mixes
}

// Mix returns (1 − alpha)·word + alpha·mask.
func Mix(word, mask []float32, alpha float32) []float32 {
	mix := make([]float32, len(word))
	for i := range mix {
		mix[i] = (1-alpha)*word[i] + alpha*mask[i]
	}
	return mix
}
