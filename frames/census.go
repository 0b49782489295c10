package frames

import "github.com/evoke-nlp/evoke/cluster"

// census counts gold frames, for the thresholds that the paper reads off its development set.
type census struct {
	verbs, units, frames int
	mostUnitsOfAVerb     int
	pairsInAFrame        int // of units
}

func takeCensus(verbs, gold []string) (c census) {
	truth, unitsOfVerb := FromLabels(verbs, gold), map[string]int{}
	for _, targets := range cluster.Members(truth.UnitOf) {
		verb := verbs[targets[0]]
		unitsOfVerb[verb]++
		c.mostUnitsOfAVerb = max(c.mostUnitsOfAVerb, unitsOfVerb[verb])
	}
	for _, units := range cluster.Members(truth.FrameOf) {
		c.frames++
		c.pairsInAFrame += len(units) * (len(units) - 1) / 2
	}
	c.verbs, c.units = len(unitsOfVerb), len(truth.FrameOf)
	return c
}

func (c census) maxFramesOfAVerb() float64 { return float64(c.mostUnitsOfAVerb) }
func (c census) unitsAVerb() float64       { return ratio(c.units, c.verbs) }
func (c census) framesAVerb() float64      { return ratio(c.frames, c.verbs) }
func (c census) framePairShare() float64   { return ratio(c.pairsInAFrame, c.units*(c.units-1)/2) }

// ratio is 0, which sets nothing, where there was nothing to count.
func ratio(count, of int) float64 {
	if count == 0 {
		return 0
	}
	return significant(float64(count) / float64(of))
}
