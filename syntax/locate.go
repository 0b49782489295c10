package syntax

import "sort"

// Locate finds the first word that overlaps the code points from start up to end.
func Locate(sentences []Sentence, start, end int) (sentence, word int, ok bool) {
	sentence = sort.Search(len(sentences), func(i int) bool { _, last := sentences[i].Span(); return last > start })
	if sentence == len(sentences) {
		return 0, 0, false
	}
	s := sentences[sentence]
	word = sort.Search(len(s), func(i int) bool { return s[i].End > start })
	return sentence, word, s[word].Start < end
}
