// Package clauses says how each subordinate clause relates to its main clause. A lexicon of constructions
// finds the clauses in a tree, and gives each pair its possible senses and the skeleton of an AMR graph.
//
// It follows Yamamoto, Matsumoto and Watanabe (2021). V1 is the main clause's predicate, and V2 the other's.
package clauses

import (
	"cmp"
	"math"
	"slices"
)

// Sense is how V2 relates to V1: one of the five below, or a name that the lexicon gives, such as PURPOSE.
type Sense string

// The senses between which a classifier chooses.
const (
	Cause      Sense = "CAUSE"
	Condition  Sense = "COND"
	Concession Sense = "CONC"
	Time       Sense = "TIME"
	Other      Sense = "OTHER" // an ambiguous construction in none of its senses
)

// Senses lists them in the order of the analyser's scores.
var Senses = []Sense{Cause, Condition, Concession, Time, Other}

// PaperSenses are the four between which the paper chooses.
var PaperSenses = Senses[:4:4]

// senseOfRole is the sense of each AMR role that can stand in an ambiguous skeleton.
var senseOfRole = map[string]Sense{"cause": Cause, "condition": Condition, "concession": Concession, "time": Time}

// Choice is a classifier's verdict.
type Choice struct {
	Sense         Sense             `json:"sense"`
	Probabilities map[Sense]float64 `json:"probabilities" doc:"Of each candidate. They add up to 1."`
}

// Choose restricts a classifier's logits to the candidates. One that it has no logit for gets no probability.
func Choose(candidates []Sense, logits map[Sense]float64) Choice {
	known := slices.DeleteFunc(slices.Clone(candidates), func(s Sense) bool { _, ok := logits[s]; return !ok })
	if len(known) == 0 {
		known = candidates
	}
	choice := Choice{Probabilities: make(map[Sense]float64, len(candidates))}
	choice.Sense = slices.MaxFunc(known, func(a, b Sense) int { return cmp.Compare(logits[a], logits[b]) })
	var sum float64
	for _, sense := range known {
		sum += math.Exp(logits[sense] - logits[choice.Sense])
	}
	for _, sense := range candidates {
		choice.Probabilities[sense] = 0
	}
	for _, sense := range known {
		choice.Probabilities[sense] = math.Exp(logits[sense]-logits[choice.Sense]) / sum
	}
	return choice
}
