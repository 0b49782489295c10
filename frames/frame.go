package frames

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
)

// Frame is a group of targets.
type Frame struct {
	ID           int           `json:"id"            doc:"Counts from 1, the largest frame first."`
	Name         string        `json:"name"          doc:"Unique; made of the frame's most frequent verbs."`
	Size         int           `json:"size"          doc:"The number of targets."`
	LexicalUnits []LexicalUnit `json:"lexical_units" doc:"The most frequent first."`
}

// LexicalUnit is a verb in one frame.
type LexicalUnit struct {
	Lemma string `json:"lemma"`
	Count int    `json:"count"`
}

// Describe turns the targets' labels into named frames, and returns each target's index among them.
func Describe(verbs []string, labels []int) (frames []Frame, frameOf []int) {
	groups := slices.DeleteFunc(cluster.Members(labels), func(targets []int) bool { return len(targets) == 0 })
	slices.SortFunc(groups, func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) })

	frames, frameOf = make([]Frame, len(groups)), make([]int, len(labels))
	taken := map[string]bool{}
	for f, targets := range groups {
		counts := map[string]int{}
		for _, target := range targets {
			frameOf[target] = f
			counts[verbs[target]]++
		}
		units := rank(counts)
		frames[f] = Frame{ID: f + 1, Name: uniqueName(units, taken), Size: len(targets), LexicalUnits: units}
	}
	return frames, frameOf
}

func rank(counts map[string]int) []LexicalUnit {
	units := make([]LexicalUnit, 0, len(counts))
	for lemma, count := range counts {
		units = append(units, LexicalUnit{lemma, count})
	}
	slices.SortFunc(units, func(a, b LexicalUnit) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Lemma, b.Lemma)) })
	return units
}

// uniqueName gives names such as "buy/purchase/acquire", "take_off" and "take_off.2".
func uniqueName(units []LexicalUnit, taken map[string]bool) string {
	const verbsInAName = 3
	var words []string
	for _, unit := range units[:min(len(units), verbsInAName)] {
		words = append(words, strings.ReplaceAll(unit.Lemma, " ", "_"))
	}
	base := strings.Join(words, "/")
	name := base
	for n := 2; taken[name]; n++ {
		name = base + "." + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}
