package frames

import (
	"math/rand/v2"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// The three baselines from SemEval-2019 task 2. Their distances were tuned on the paper's development set,
// with the default encoder's vectors.

func arefyevDefaults(e Encoder) Settings { return Settings{WordLayer: max(e.Layers/2, 1), JoinAt: 0.5} }

// arefyev joins targets up to the cosine distance JoinAt, and then cuts every cluster in two by its verbs' substitutes.
func arefyev(e Evidence, s Settings) (Clustering, error) {
	coarse := cluster.Agglomerate(e.Own, cluster.Average, cluster.Cosine).CutAtDistance(s.JoinAt * s.distanceScale())
	weights, halves, groups := inverseFrequencies(e.Substitutes), make([]int, len(coarse)), cluster.Members(coarse)
	parallel.For(len(groups), func(g int) {
		vectors := tfIDFVectors(cluster.Select(e.Substitutes, groups[g]), weights)
		for i, half := range cluster.Agglomerate(vectors, cluster.Average, cluster.Cosine).CutInto(2) {
			halves[groups[g][i]] = half
		}
	})
	return FromLabels(e.Verbs, zip(coarse, halves)), nil
}

func anwarDefaults(Encoder) Settings { return Settings{JoinAt: 23.6} }

// anwar joins targets up to the Manhattan distance JoinAt.
func anwar(e Evidence, s Settings) (Clustering, error) {
	return FromLabels(e.Verbs, cluster.Agglomerate(e.Own, cluster.Average, cluster.Manhattan).CutAtDistance(s.JoinAt*s.distanceScale())), nil
}

func ribeiroDefaults(e Encoder) Settings { return Settings{WordLayer: e.DefaultLayer(), JoinAt: 0.5} }

// ribeiro runs Chinese Whispers on the pairs of targets whose cosine distance is below JoinAt times the
// sum of the mean and the standard deviation of all distances.
func ribeiro(e Evidence, s Settings) (Clustering, error) {
	const rounds = 20
	distances := cluster.Distances(e.Own, cluster.Cosine)
	mean, deviation := distances.Spread()
	graph := distances.Below(s.JoinAt * s.distanceScale() * (mean + deviation))
	return FromLabels(e.Verbs, cluster.Whisper(graph, rounds, rand.New(rand.NewPCG(s.Seed, 0)))), nil
}
