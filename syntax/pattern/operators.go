package pattern

import "slices"

// An operator visits every word B for which "a op B" holds.
//
// Where all that lies beyond B is also reached from B, as with ancestors, the walk goes outwards and
// ends there if visit returns false. That keeps a pass over all words linear.
type operator struct {
	walk    func(t *Tree, a int, visit func(b int) bool)
	inverse string
}

// A side says where B may stand, given its distance to the right of A.
type side func(distance int) bool

var (
	anywhere side = func(int) bool { return true }
	next     side = func(d int) bool { return d == 1 }
	previous side = func(d int) bool { return d == -1 }
	right    side = func(d int) bool { return d > 0 }
	left     side = func(d int) bool { return d < 0 }
)

var operators = map[string]operator{
	">": {children(anywhere), "<"}, ">+": {children(next), "<-"}, ">-": {children(previous), "<+"},
	">++": {children(right), "<--"}, ">--": {children(left), "<++"},
	"<": {head(anywhere), ">"}, "<+": {head(next), ">-"}, "<-": {head(previous), ">+"},
	"<++": {head(right), ">--"}, "<--": {head(left), ">++"},
	">>": {(*Tree).Descend, "<<"}, "<<": {ancestors, ">>"},
	".": {words(1, false), ";"}, ";": {words(-1, false), "."}, ".*": {words(1, true), ";*"}, ";*": {words(-1, true), ".*"},
	"$+": {siblings(1, false), "$-"}, "$-": {siblings(-1, false), "$+"}, "$++": {siblings(1, true), "$--"}, "$--": {siblings(-1, true), "$++"},
}

func children(allowed side) func(*Tree, int, func(int) bool) {
	return func(t *Tree, a int, visit func(int) bool) {
		for _, b := range t.children[a] {
			if allowed(b - a) {
				visit(b)
			}
		}
	}
}

func head(allowed side) func(*Tree, int, func(int) bool) {
	return func(t *Tree, a int, visit func(int) bool) {
		if b := t.Head(a); b >= 0 && allowed(b-a) {
			visit(b)
		}
	}
}

func ancestors(t *Tree, a int, visit func(int) bool) {
	for b := t.Head(a); b >= 0 && visit(b); {
		b = t.Head(b)
	}
}

func words(step int, onwards bool) func(*Tree, int, func(int) bool) {
	return func(t *Tree, a int, visit func(int) bool) {
		for b := a + step; b >= 0 && b < len(t.Sentence) && visit(b) && onwards; {
			b += step
		}
	}
}

// siblings takes the root's children for its siblings, as spaCy does, where the root is its own head.
func siblings(step int, onwards bool) func(*Tree, int, func(int) bool) {
	return func(t *Tree, a int, visit func(int) bool) {
		family := t.children[a]
		if head := t.Head(a); head >= 0 {
			family = t.children[head]
		}
		i, found := slices.BinarySearch(family, a)
		if found || step < 0 {
			i += step
		}
		for i >= 0 && i < len(family) && (onwards || family[i] == a+step) && visit(family[i]) {
			i += step
		}
	}
}
