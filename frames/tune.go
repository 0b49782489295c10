package frames

import (
	"cmp"
	"math"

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
func (p Plan) Tune(verbs, gold []string, encoder Encoder, evidence func(Settings) (Evidence, error)) (Trial, error) {
	t := &tuner{method: p.method, gold: gold, evidence: evidence}
	var best Trial
	if p.Needs == WordAndMask {
		best = t.searchMix(p.measured(takeCensus(verbs, gold)), encoder.Layers)
	} else {
		best = t.searchDistances(p.Settings)
	}
	return best, t.err
}

// measured returns the settings with the thresholds of some gold frames. A DivideAt that the user gave stays.
func (p Plan) measured(c census) Settings {
	s := p.Settings
	if p.measureDivideAt != nil {
		s.DivideAt = cmp.Or(p.given.DivideAt, p.measureDivideAt(c))
	}
	s.JoinAt = cmp.Or(p.measureJoinAt(c), s.JoinAt)
	return s
}

// tuner runs trials until one fails.
type tuner struct {
	method
	gold     []string
	evidence func(Settings) (Evidence, error)
	err      error
}

// searchMix picks the layer for MASK alone, that for WORD alone, and then their weights.
func (t *tuner) searchMix(s Settings, layers int) Trial {
	alone := s
	alone.Alpha = new(1.0)
	s.MaskLayer = t.search(alone, layers, func(s *Settings, i int) { s.MaskLayer = i + 1 }).MaskLayer
	alone.Alpha, alone.MaskLayer = new(0.0), s.MaskLayer
	s.WordLayer = t.search(alone, layers, func(s *Settings, i int) { s.WordLayer = i + 1 }).WordLayer
	return t.search(s, 11, func(s *Settings, i int) { s.Alpha = new(float64(i) / 10) })
}

// searchDistances tries the thresholds that the method has in wide steps, and then in narrow ones around the best.
func (t *tuner) searchDistances(s Settings) Trial {
	const eachWay = 4
	if s.JoinAt == 0 { // then it has none
		return t.try(s)
	}
	best := Trial{Settings: s}
	for _, step := range []float64{1.15, 1.04} {
		around := func(value float64, i int) float64 { return significant(value * math.Pow(step, float64(i-eachWay))) }
		best = t.search(best.Settings, 2*eachWay+1, func(s *Settings, i int) { s.JoinAt = around(s.JoinAt, i) })
		if s.DivideAt > 0 {
			best = t.search(best.Settings, 2*eachWay+1, func(s *Settings, i int) { s.DivideAt = around(s.DivideAt, i) })
		}
	}
	return best
}

// search returns the first best of some settings and of so many changes to them.
func (t *tuner) search(from Settings, changes int, change func(s *Settings, i int)) Trial {
	best := t.try(from)
	for i := range changes {
		s := from
		change(&s, i)
		if trial := t.try(s); trial.BcF > best.BcF {
			best = trial
		}
	}
	return best
}

// try scores nothing once a trial has failed.
func (t *tuner) try(s Settings) Trial {
	var e Evidence
	var c Clustering
	if t.err == nil {
		e, t.err = t.evidence(s)
	}
	if t.err == nil {
		c, t.err = t.cluster(e, s)
	}
	if t.err != nil {
		return Trial{Settings: s}
	}
	return Trial{s, cluster.Score(c.Labels(), t.gold)}
}

// significant rounds to three digits, so that a setting can be printed and typed.
func significant(x float64) float64 {
	scale := math.Pow(10, 2-math.Floor(math.Log10(x)))
	return math.Round(x*scale) / scale
}
