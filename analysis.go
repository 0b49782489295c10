package evoke

import (
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/syntax"
)

// Analysis is what a text says. Its offsets count code points, and ends are exclusive.
type Analysis struct {
	Sentences []Sentence `json:"sentences"`
}

// Sentence is one sentence of an analysis.
type Sentence struct {
	Start     int             `json:"start"`
	End       int             `json:"end"`
	Verbs     []Verb          `json:"verbs"`
	Relations []Relation      `json:"relations"`
	Words     syntax.Sentence `json:"words,omitzero" doc:"The tree in Universal Dependencies, if words were asked for."`
}

// Verb is a lexical verb: any but an auxiliary, the copula, or a participle in a name.
type Verb struct {
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Lemma    string `json:"lemma"             doc:"In lower case. A phrasal verb has its particle: take off."`
	Particle []int  `json:"particle,omitzero" doc:"The particle's start and end." minItems:"2" maxItems:"2"`
	inventory.Evoked
	Vector []float32 `json:"vector,omitzero"   doc:"The frame vector, of length 1, if vectors were asked for."`
}

// Include says what an analysis has beyond sentences and verbs.
type Include struct {
	Relations, Words, Vectors bool
	Frames                    *inventory.Assigner // nil leaves every verb without one
}

// framesByAnalyser reports whether the frames need no pass of the encoder.
func (i Include) framesByAnalyser() bool { return i.Frames != nil && !i.Frames.Space.IsMix() }

// ParseInclude reads the names "words" and "vectors". Users always get relations.
func ParseInclude(names []string) (include Include, err error) {
	include.Relations = true
	for _, name := range names {
		switch name {
		case "words":
			include.Words = true
		case "vectors":
			include.Vectors = true
		default:
			return include, fault.Invalid("include", "may have only words and vectors")
		}
	}
	return include, nil
}

// Trees returns the words of each sentence, which must have been included.
func (a Analysis) Trees() []syntax.Sentence {
	trees := make([]syntax.Sentence, len(a.Sentences))
	for i, s := range a.Sentences {
		trees[i] = s.Words
	}
	return trees
}

func (a Analysis) dropWords() {
	for i := range a.Sentences {
		a.Sentences[i].Words = nil
	}
}
