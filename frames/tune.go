package frames

import (
	"math"
	"slices"

	"github.com/evoke-nlp/evoke/cluster"
)

// Trial is one run of a search.
type Trial struct {
	Settings
	cluster.Scores
}

// Tune searches for the settings under which the plan's method best finds gold frames, by B-cubed F. It tries
// one setting at a time, in the paper's order, and keeps the plan's own value unless another is better.
// evidence gives that for some settings, and is called with each trial.
func (p Plan) Tune(verbs, gold []string, encoder Encoder, evidence func(Settings) (Evidence, error)) (best Trial, err error) {
	search := func(from Settings, count int, set func(s *Settings, i int)) (found Trial) {
		for i := -1; i < count && err == nil; i++ {
			trial := Trial{Settings: from}
			if i >= 0 {
				set(&trial.Settings, i)
			}
			var e Evidence
			var c Clustering
			if e, err = evidence(trial.Settings); err == nil {
				c, err = p.cluster(e, trial.Settings)
			}
			if err != nil {
				return found
			}
			if trial.Scores = cluster.Score(c.Labels(), gold); trial.BcF > found.BcF {
				found = trial
			}
		}
		return found
	}

	s := p.Settings
	if p.Needs == WordAndMask {
		s = p.measured(verbs, gold)
		alone := s
		alone.Alpha = new(1.0)
		s.MaskLayer = search(alone, encoder.Layers, func(s *Settings, i int) { s.MaskLayer = i + 1 }).MaskLayer
		alone.Alpha, alone.MaskLayer = new(0.0), s.MaskLayer
		s.WordLayer = search(alone, encoder.Layers, func(s *Settings, i int) { s.WordLayer = i + 1 }).WordLayer
		best := search(s, 11, func(s *Settings, i int) { s.Alpha = new(float64(i) / 10) })
		return best, err
	}

	// Distances are searched widely, and then again around the best.
	for _, step := range []float64{1.15, 1.04} {
		around := func(value float64, i int) float64 { return significant(value * math.Pow(step, float64(i-4))) }
		best = search(s, 9*min(int(math.Ceil(s.JoinAt)), 1), func(s *Settings, i int) { s.JoinAt = around(s.JoinAt, i) })
		if s.DivideAt > 0 {
			best = search(best.Settings, 9, func(s *Settings, i int) { s.DivideAt = around(s.DivideAt, i) })
		}
		s = best.Settings
	}
	return best, err
}

// measured returns the settings with the thresholds that the paper reads off its development set.
func (p Plan) measured(verbs, gold []string) Settings {
	s, truth := p.Settings, FromLabels(verbs, gold)
	unitsOfVerb, pairs, units := map[string]float64{}, 0, len(truth.FrameOf)
	most := 1.0
	for _, targets := range cluster.Members(truth.UnitOf) {
		unitsOfVerb[verbs[targets[0]]]++
		most = max(most, unitsOfVerb[verbs[targets[0]]])
	}
	for _, members := range cluster.Members(truth.FrameOf) {
		pairs += len(members) * (len(members) - 1) / 2
	}

	switch s.DivideAt {
	case byXMeans.divideAt:
		s.DivideAt = most
	case byLinkage.divideAt:
		s.DivideAt = significant(float64(units) / float64(len(unitsOfVerb)))
	}
	if p.allAtOnce {
		s.JoinAt = significant(float64(slices.Max(truth.FrameOf)+1) / float64(len(unitsOfVerb)))
	} else if pairs > 0 {
		s.JoinAt = significant(float64(pairs) / float64(units*(units-1)/2))
	}
	return s
}

// significant rounds to three digits, so that a setting can be printed and typed.
func significant(x float64) float64 {
	scale := math.Pow(10, 2-math.Floor(math.Log10(x)))
	return math.Round(x*scale) / scale
}
