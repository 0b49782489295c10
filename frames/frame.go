package frames

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
)

// Frame is a group of targets.
type Frame struct {
	ID           int           `json:"id"`
	Name         string        `json:"name"          doc:"Unique. Unless the user gave one, it is made of the frame's most frequent verbs."`
	Size         int           `json:"size"          doc:"The number of targets."`
	LexicalUnits []LexicalUnit `json:"lexical_units" doc:"The most frequent first."`
}

// LexicalUnit is a verb in one frame.
type LexicalUnit struct {
	Lemma string `json:"lemma"`
	Count int    `json:"count"`
}

// Unit is some targets of one verb in one frame. A lexical unit may have several.
type Unit struct {
	LexicalUnit
	Frame string
}

// Units describes a clustering's units. Each frame gets a name that is not yet taken, and then is.
func (c Clustering) Units(verbs []string, taken Names) []Unit {
	units := make([]Unit, len(c.FrameOf))
	for target, u := range c.UnitOf {
		units[u].Lemma, units[u].Frame = verbs[target], strconv.Itoa(c.FrameOf[u])
		units[u].Count++
	}
	names := map[string]string{}
	for _, frame := range Gather(units) {
		names[frame.Name] = taken.Coin(frame.LexicalUnits)
	}
	for u := range units {
		units[u].Frame = names[units[u].Frame]
	}
	return units
}

// Gather returns the frames of some units, numbered from 1 with the largest first.
func Gather(units []Unit) []Frame {
	names := make([]string, len(units))
	for u, unit := range units {
		names[u] = unit.Frame
	}
	var found []Frame
	for _, members := range cluster.Groups(names) {
		frame := Frame{Name: names[members[0]]}
		for _, unit := range cluster.Select(units, members) {
			frame.LexicalUnits, frame.Size = append(frame.LexicalUnits, unit.LexicalUnit), frame.Size+unit.Count
		}
		frame.LexicalUnits = Rank(frame.LexicalUnits)
		found = append(found, frame)
	}
	slices.SortStableFunc(found, func(a, b Frame) int { return b.Size - a.Size })
	for f := range found {
		found[f].ID = f + 1
	}
	return found
}

// Rank adds up the counts of equal lemmas, and puts the most frequent first.
func Rank(units []LexicalUnit) (ranked []LexicalUnit) {
	counts := map[string]int{}
	for _, unit := range units {
		counts[unit.Lemma] += unit.Count
	}
	for lemma, count := range counts {
		ranked = append(ranked, LexicalUnit{lemma, count})
	}
	slices.SortFunc(ranked, func(a, b LexicalUnit) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Lemma, b.Lemma)) })
	return ranked
}

// Names are those that frames have.
type Names map[string]bool

// LooksLikeID reports a name that would be taken for a frame's id.
var LooksLikeID = regexp.MustCompile(`^#?[0-9]+$`).MatchString

// Coin takes a new name for ranked units, such as "buy/purchase/acquire", "take_off" or "take_off.2".
// A verb that is rare beside the first says nothing of the frame, and stays out.
func (taken Names) Coin(units []LexicalUnit) string {
	const verbsInAName, rarity = 3, 20
	var words []string
	for _, unit := range units[:min(len(units), verbsInAName)] {
		if rarity*unit.Count >= units[0].Count {
			words = append(words, strings.ReplaceAll(unit.Lemma, " ", "_"))
		}
	}
	base := strings.Join(words, "/")
	name := base
	for n := 2; taken[name] || LooksLikeID(name); n++ {
		name = base + "." + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}
