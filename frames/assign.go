package frames

import (
	"math"
	"regexp"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
)

// Prototype stands for the targets of one unit.
type Prototype struct {
	LexicalUnit
	Direction []float32 // of their mean
	Pinned    bool      // a user placed it, so it outranks its verb's most frequent
}

// A prototype's rank is its similarity, plus these if it has the same verb.
const (
	ownVerb = 0.35
	pinned  = 0.01
)

// Fit says what matches. Like ownVerb, the values were tuned on verbs that the analyser was not trained on.
type Fit struct {
	// The least similarity to a prototype of the same verb, and to one of another.
	Own, Other float32
	// Frequency, times the logarithm of a prototype's count over that of its verb's most frequent, adds to its rank.
	Frequency float32
}

// The mean of many targets has less noise than one, so it must be nearer, and needs no help from frequency.
var (
	TargetFit   = Fit{Own: 0.3, Other: 0.6, Frequency: 0.04}
	rareUnitFit = Fit{Own: 0.5, Other: 0.6, Frequency: 0.04}
	UnitFit     = Fit{Own: 0.6, Other: 0.7}
)

// Matcher finds the prototype of a new target. It is safe for concurrent use.
type Matcher struct {
	prototypes []Prototype
	byVerb     map[string][]int
	index      cluster.Index
	logShares  []float32 // of each prototype's count, in that of its verb's most frequent
	ownFits    bool
	unrelated  float32 // the cosine at which similarity is 0
}

// NewMatcher keeps the prototypes. Unrelated verbs have frame vectors at right angles, but an encoder's
// vectors all point much the same way; if anisotropic, the prototypes show how much. That is too rough a scale
// to deny a verb its own frames, so one of those then always fits.
func NewMatcher(prototypes []Prototype, anisotropic bool) *Matcher {
	m := &Matcher{prototypes: prototypes, ownFits: anisotropic, byVerb: map[string][]int{}, logShares: make([]float32, len(prototypes))}
	most, directions := map[string]int{}, make([][]float32, len(prototypes))
	for i, p := range prototypes {
		verb := bareVerb(p.Lemma)
		m.byVerb[verb], most[verb], directions[i] = append(m.byVerb[verb], i), max(most[verb], p.Count), p.Direction
	}
	for i, p := range prototypes {
		m.logShares[i] = float32(math.Log(float64(p.Count) / float64(most[bareVerb(p.Lemma)])))
	}
	m.index = cluster.NewIndex(directions)
	if n := float32(len(prototypes)); anisotropic && n > 1 {
		mean := cluster.Mean(directions)
		m.unrelated = min((n*cluster.Dot(mean, mean)-1)/(n-1), 0.9999) // the mean cosine of all pairs
	}
	return m
}

// Match is the best prototype for a target.
type Match struct {
	Index      int
	Similarity float32 // 1 for the same direction, and about 0 for unrelated verbs
}

// Match takes a vector of length 1, and reports whether the target fits any prototype.
func (m *Matcher) Match(lemma string, vector []float32, fit Fit) (best Match, fits bool) {
	rank := float32(math.Inf(-1))
	if m.ownFits {
		fit.Own = rank
	}
	consider := func(i int, preference, least float32) {
		similarity := (cluster.Dot(vector, m.prototypes[i].Direction) - m.unrelated) / (1 - m.unrelated)
		if similarity >= least && similarity+preference >= rank {
			best, rank, fits = Match{i, min(max(similarity, 0), 1)}, similarity+preference, true
		}
	}
	for _, i := range m.byVerb[bareVerb(lemma)] {
		if m.prototypes[i].Pinned {
			consider(i, ownVerb+pinned, fit.Own)
		} else {
			consider(i, ownVerb+fit.Frequency*m.logShares[i], fit.Own)
		}
	}
	if rank >= 1 { // no other verb's can rank above that
		return best, fits
	}
	leastCosine := m.unrelated + max(rank, fit.Other)*(1-m.unrelated)
	for _, i := range m.index.Candidates(vector, leastCosine) {
		if rank < 1 {
			consider(i, 0, fit.Other)
		}
	}
	return best, fits
}

var remark = regexp.MustCompile(`\s*[(\[].*?[)\]]`)

// bareVerb drops the remarks that FrameNet has in some lemmas: "lead (to)", "sanction [allow]".
func bareVerb(lemma string) string {
	if !strings.ContainsAny(lemma, "([") {
		return lemma
	}
	return strings.TrimSpace(remark.ReplaceAllString(lemma, ""))
}
