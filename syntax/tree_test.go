package syntax

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// isTree reports whether exactly one word is under the root, and all others are under that one.
func isTree(heads []int) bool {
	roots := 0
	for word, head := range heads {
		if head == 0 {
			roots++
		}
		at := word + 1
		for steps := 0; at != 0; steps++ {
			if at = heads[at-1]; steps > len(heads) {
				return false
			}
		}
	}
	return roots == 1
}

func TestBestTreeBeatsEveryOtherTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.IntRange(1, 5).Draw(t, "words")
		scores := rapid.SliceOfN(rapid.IntRange(-5, 5), 36, 36).Draw(t, "scores") // few values, so many ties
		total := func(heads []int) (sum int) {
			for word, head := range heads {
				sum += scores[6*(word+1)+head]
			}
			return sum
		}

		best, heads := math.MinInt, make([]int, words)
		var try func(word int)
		try = func(word int) {
			if word == words {
				if isTree(heads) {
					best = max(best, total(heads))
				}
				return
			}
			for heads[word] = range words + 1 {
				try(word + 1)
			}
		}
		try(0)

		got := BestTree(words, func(word, head int) float32 { return float32(scores[6*word+head]) })
		if !isTree(got) || total(got) != best {
			t.Fatalf("%v scores %d, and the best tree %d", got, total(got), best)
		}
	})
}
