package analyser

const (
	// Senses is how many clause senses the head tells apart: those of train/network.py, in its order.
	Senses = 5
	// A word scores each sense three times: as part of a connective, of a main clause and of a subordinate one.
	senseScores = 3 * Senses
	// senseTemperature calibrates the probabilities. It minimises the log loss on the development clauses.
	senseTemperature = 1.1
)

// SenseLogits takes the words of a connective, its main clause and its subordinate clause, whose windows have run.
func (s *Sentence) SenseLogits(parts [3][]int) (logits [Senses]float64) {
	for part, words := range parts {
		for _, word := range words {
			for sense := range logits {
				logits[sense] += float64(s.senses[word][part*Senses+sense]) / float64(len(words)) / senseTemperature
			}
		}
	}
	return logits
}
