package split

import "math/bits"

// A feature is a hash, which picks one of the model's weights. Any change here needs a new model.
type hash uint64

func (h hash) with(next hash) hash {
	mixed := uint64(h^next)*0x9e3779b97f4a7c15 + 1
	return hash(bits.RotateLeft64(mixed, 29))
}

func hashText(text string) (h hash) {
	for i := range len(text) {
		h = h.with(hash(text[i]))
	}
	return h
}

func flag(on bool) hash {
	if on {
		return 1
	}
	return 0
}

// features collects the features of one decision.
type features struct {
	slots []uint32
	next  hash // numbers the templates
}

func (f *features) reset(decision hash) { f.slots, f.next = f.slots[:0], decision<<8 }

func (f *features) add(parts ...hash) {
	f.next++
	h := hash(0).with(f.next)
	for _, part := range parts {
		h = h.with(part)
	}
	f.slots = append(f.slots, uint32(h.with(0)%weightCount))
}

// wordGap describes the place before atoms[i], which touches the atom before it.
func (f *features) wordGap(atoms []unit, i int) {
	// l and r are the nearest atoms on each side, and zero beyond a space.
	var l, r [4]unit
	for k := 0; k < len(l) && !atoms[i-k].spaced; k++ {
		l[k] = atoms[i-k-1]
	}
	following := i
	for k := 0; k < len(r) && following < len(atoms) && !atoms[following].spaced; k++ {
		r[k], following = atoms[following], following+1
	}
	var next unit
	if following < len(atoms) {
		next = atoms[following]
	}
	size := func(u unit) hash { return u.kind.with(hash(min(u.end-u.start, 5))) }

	f.reset(1)
	f.add()
	f.add(l[0].text)
	f.add(r[0].text)
	f.add(l[0].text, r[0].text)
	f.add(l[0].kind, r[0].kind)
	f.add(l[0].kind, r[0].kind, flag(l[0].text == r[0].text))
	f.add(size(l[0]), size(r[0]))
	f.add(l[0].text, r[0].kind, r[1].kind)
	f.add(l[1].kind, l[0].kind, r[0].text)
	f.add(l[1].text, l[0].text, r[0].kind)
	f.add(l[0].kind, r[0].text, r[1].text)
	f.add(l[0].text, r[0].text, r[1].text)
	f.add(l[1].text, l[0].text, r[0].text)
	f.add(l[0].text, r[0].text, flag(r[1].to == 0))
	f.add(l[0].text, r[0].text, flag(r[1].to == 0), flag(l[1].to == 0))
	f.add(l[1].kind, l[0].kind, r[0].kind, r[1].kind)
	f.add(size(l[1]), size(l[0]), size(r[0]), size(r[1]))
	f.add(l[2].kind, l[1].kind, size(l[0]), r[0].kind)
	f.add(l[0].kind, size(r[0]), r[1].kind, r[2].kind)
	f.add(size(l[0]), r[0].kind, size(r[1]), r[2].kind, size(r[3]))
	f.add(size(l[3]), l[2].kind, size(l[1]), l[0].kind, size(r[0]))
	f.add(l[2].text, l[1].text, l[0].text, r[0].text)
	f.add(l[0].text, r[0].text, r[1].text, r[2].text)
	f.add(size(l[0]), r[0].text, r[1].kind, next.kind)
	f.add(l[0].text, r[0].text, r[1].kind, next.kind)
	f.add(l[1].kind, size(l[0]), r[0].text, r[1].kind, next.text)
	f.add(l[0].text, r[0].text, next.text)
}

// context is what the sentence so far has had.
type context struct {
	words          int
	first          unit
	finite         bool
	quotes, nested int
}

func (c *context) take(word unit, class string) {
	if c.words++; c.words == 1 {
		c.first = word
	}
	switch class {
	case "VBZ", "VBP", "VBD", "MD":
		c.finite = true
	case "-LRB-":
		c.nested++
	case "-RRB-":
		c.nested = max(c.nested-1, 0)
	}
	if word.folded == `"` {
		c.quotes++
	}
}

// sentenceGap describes the place before words[i]. classes has each word's usual tag.
func (f *features) sentenceGap(words []unit, classes []hash, i int, c context) {
	var w [6]unit // three on each side
	var t [6]hash
	for k := range w {
		if at := i + k - 3; at >= 0 && at < len(words) {
			w[k], t[k] = words[at], classes[at]
		}
	}
	l2, l1, l0, r0, r1, r2 := w[0], w[1], w[2], w[3], w[4], w[5]
	space, length, left := flag(r0.spaced), hash(bits.Len(uint(c.words))), hash(bits.Len(uint(min(len(words)-i, 8))))
	edge := l0.kind.with(space).with(r0.kind)

	f.reset(2)
	f.add(space)
	f.add(edge)
	f.add(l0.text, space)
	f.add(r0.text, space)
	f.add(l0.text, r0.text, space)
	f.add(l0.text, l0.kind, r0.kind, space)
	f.add(r0.text, r0.kind, space)
	f.add(edge, r0.text)
	f.add(edge, l1.kind, flag(l0.spaced))
	f.add(edge, r1.kind, flag(r1.spaced))
	f.add(edge, l1.kind, r1.kind)
	f.add(edge, l2.kind, l1.kind, r1.kind, r2.kind)
	f.add(l1.text, l0.text, r0.kind)
	f.add(r0.text, r1.text, r0.kind)
	f.add(r0.text, r1.text, r2.text)
	f.add(l0.kind, r0.text, r1.kind)
	f.add(edge, t[2])
	f.add(edge, t[3])
	f.add(edge, t[2], t[3])
	f.add(t[2], t[3])
	f.add(t[1], t[2], r0.kind)
	f.add(t[3], t[4], r0.kind)
	f.add(t[2], t[3], t[4])
	f.add(t[1], t[2], t[3])
	f.add(t[3], t[4], t[5], r0.kind)
	f.add(t[2], r0.text)
	f.add(l0.text, t[3])
	f.add(edge, length)
	f.add(edge, left)
	f.add(edge, flag(c.finite), t[3])
	f.add(edge, c.first.kind, length)
	f.add(edge, c.first.text)
	f.add(edge, hash(c.quotes%2))
	f.add(edge, flag(c.nested > 0))
	f.add(flag(c.finite), t[3], t[4])
}
