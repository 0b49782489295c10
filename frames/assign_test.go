package frames

import "testing"

func TestMatcherPrefersTheVerbsOwnAndFrequentUnits(t *testing.T) {
	m := NewMatcher([]Prototype{
		{LexicalUnit: LexicalUnit{"lead (to)", 1000}, Direction: at(0)},
		{LexicalUnit: LexicalUnit{"lead", 1}, Direction: at(1)},
		{LexicalUnit: LexicalUnit{"cause", 1000}, Direction: at(-0.3)},
		{LexicalUnit: LexicalUnit{"lead", 1}, Direction: at(0.05), Pinned: true},
	}, false)
	for _, c := range []struct {
		lemma string
		angle float64
		want  int
	}{{"lead", -0.3, 0}, {"induce", -0.3, 2}, {"lead", 1.3, 1}, {"lead", 0.05, 3}, {"lead", 3, -1}, {"sing", 2.2, -1}} {
		if got, fits := m.Match(c.lemma, at(c.angle), TargetFit); fits != (c.want >= 0) || fits && got.Index != c.want {
			t.Errorf("%v: got %v, %v", c, got, fits)
		}
	}
}

func TestAmongAnEncodersVectorsSimilarityIsRelative(t *testing.T) {
	m := NewMatcher([]Prototype{{LexicalUnit: LexicalUnit{"kaufen", 1}, Direction: at(0)}, {LexicalUnit: LexicalUnit{"singen", 1}, Direction: at(0.1)}}, true)
	for _, c := range []struct {
		lemma string
		angle float64
		fits  bool
	}{{"erwerben", -0.02, true}, {"regnen", -0.1, false}, {"kaufen", -0.3, true}} {
		if got, fits := m.Match(c.lemma, at(c.angle), TargetFit); fits != c.fits || got.Index != 0 || got.Similarity < 0 {
			t.Errorf("%v: got %v, %v", c, got, fits)
		}
	}
}
