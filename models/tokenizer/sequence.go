package tokenizer

import "slices"

// SpecialTokens is how many tokens a sequence has besides its pieces.
const SpecialTokens = 2

// Enclose returns the sequence for a run of pieces.
func (t *Tokenizer) Enclose(pieces []int32) []int32 {
	return slices.Concat([]int32{t.first}, pieces, []int32{t.last})
}

// Mask returns the mask token.
func (t *Tokenizer) Mask() int32 { return t.mask }

// Word returns a sequence of at most limit tokens around the target, and the row of its first piece.
func (t *Tokenizer) Word(p Pieces, target Span, limit int) (ids []int32, row int32) {
	return t.window(p.IDs[:target.Start], p.IDs[target.Start], p.IDs[target.Start+1:], limit)
}

// Masked is like Word, with one mask token in place of all the target's pieces.
func (t *Tokenizer) Masked(p Pieces, target Span, limit int) (ids []int32, row int32) {
	return t.window(p.IDs[:target.Start], t.mask, p.IDs[target.End:], limit)
}

// window keeps as much context as fits: the same amount on both sides, unless one runs out.
func (t *Tokenizer) window(before []int32, centre int32, after []int32, limit int) (ids []int32, row int32) {
	room := limit - SpecialTokens - 1
	left := min(len(before), max(room/2, room-len(after)))
	right := min(len(after), room-left)
	return slices.Concat([]int32{t.first}, before[len(before)-left:], []int32{centre}, after[:right], []int32{t.last}), int32(1 + left)
}
