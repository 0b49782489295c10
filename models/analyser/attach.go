package analyser

import (
	"slices"

	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/syntax"
)

// subordinateRootPenalty is taken from the score as the root of a word with a subordinator. The network
// scores each word's head alone, and often gives the root to both verbs of "if A, B".
const subordinateRootPenalty = 10

// attach sets the heads of a window's words, which have their tags and the label for their likeliest head.
// The window starts at word from of its sentence.
func attach(words syntax.Sentence, from int, arcs bert.Matrix) {
	likeliest := make([]int, len(words))
	subordinate, coordinated := make([]bool, len(words)+1), make([]bool, len(words)+1)
	for i, word := range words {
		scores := arcs.Row(i + 1)[:len(words)+1]
		head := slices.Index(scores, slices.Max(scores))
		notAQuestion := i+1 < len(words) && words[i+1].UPOS != "AUX" && words[len(words)-1].Form != "?"
		likeliest[i] = head
		subordinate[head] = subordinate[head] || word.Label == "mark" || word.Lemma == "when" && notAQuestion
		coordinated[head] = coordinated[head] || word.Label == "cc"
	}
	heads := syntax.BestTree(len(words), func(word, head int) float32 {
		if head == 0 && subordinate[word] {
			return arcs.Row(word)[head] - subordinateRootPenalty
		}
		return arcs.Row(word)[head]
	})

	for i, head := range heads {
		word := &words[i]
		if head == 0 {
			word.Label = "root"
			continue
		}
		word.Head = from + head
		switch { // a word that wanted the root, and lost it, has no label of use
		case likeliest[i] != 0:
		case subordinate[i+1]:
			word.Label = "advcl"
		case coordinated[i+1] && head <= i:
			word.Label = "conj"
		default:
			word.Label = "parataxis"
		}
	}
}
