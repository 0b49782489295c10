package tokenizer

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestWindowIsFullAndCentred(t *testing.T) {
	tok := &Tokenizer{first: -1, last: -2, mask: -3}
	rapid.Check(t, func(t *rapid.T) {
		p := Pieces{IDs: make([]int32, rapid.IntRange(1, 60).Draw(t, "pieces"))}
		for i := range p.IDs {
			p.IDs[i] = int32(i)
		}
		start := rapid.IntRange(0, len(p.IDs)-1).Draw(t, "start")
		target := Span{start, rapid.IntRange(start+1, len(p.IDs)).Draw(t, "end")}
		limit := rapid.IntRange(3, 40).Draw(t, "limit")

		whole, sequence := p.IDs, tok.Word
		if rapid.Bool().Draw(t, "masked") {
			whole, sequence = slices.Concat(p.IDs[:start], []int32{tok.mask}, p.IDs[target.End:]), tok.Masked
		}
		ids, row := sequence(p, target, limit)
		left, right := int(row)-1, len(ids)-int(row)-2
		if len(ids) != min(limit, len(whole)+2) || !slices.Equal(ids, tok.Enclose(whole[start-left:start+right+1])) {
			t.Fatalf("got %v with the target at %d", ids, row)
		}
		if left < start && left < right-1 || start+right+1 < len(whole) && right < left {
			t.Fatalf("%d pieces before and %d after, though the shorter side has more", left, right)
		}
	})
}
