package split

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/syntax"
)

// A unit is a stretch of text without spaces: an atom, or a word made of atoms.
// An atom is a run of letters, a run of digits, an address or one other character.
type unit struct {
	from, to   int  // bytes
	start, end int  // code points
	spaced     bool // there is space before it
	folded     string
	text, kind hash // of folded, and of its shape
}

// addresses finds URLs and e-mail addresses, without the punctuation that may follow them.
var addresses = regexp.MustCompile(`(?i)(?:(?:https?|ftp)://|www\.|mailto:)[^<>"“”]*[\pL\pN/=]|[\pL\pN][\pL\pN_.+/-]*@[\pL\pN_.-]*[\pL\pN]`)

// isSpace includes the characters that cannot stand in a word, or that show nothing.
func isSpace(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

// paragraphs calls use with the atoms of each paragraph, which it may not keep.
// A blank line ends a paragraph. A single line break is a space, since text is often hard-wrapped.
func (m *Model) paragraphs(text string, use func(atoms []unit)) {
	s := scanner{text: text, cuts: m.Cuts}
	breaks := 0
	for s.at < len(text) {
		r, size := utf8.DecodeRuneInString(text[s.at:])
		if isSpace(r) {
			breaks += lineBreaks(r, text[s.at+size:])
			s.at, s.point = s.at+size, s.point+1
			continue
		}
		if breaks >= 2 && len(s.atoms) > 0 {
			use(s.atoms)
			s.atoms = s.atoms[:0]
		}
		breaks = 0
		length := strings.IndexFunc(text[s.at:], isSpace)
		if length < 0 {
			length = len(text) - s.at
		}
		s.chunk(s.at + length)
	}
	if len(s.atoms) > 0 {
		use(s.atoms)
	}
}

func lineBreaks(r rune, rest string) int {
	switch {
	case r == '\f' || r == '\u2029':
		return 2
	case r == '\n' || r == '\u2028' || r == '\r' && !strings.HasPrefix(rest, "\n"):
		return 1
	}
	return 0
}

type scanner struct {
	text      string
	cuts      map[string]int
	at, point int // bytes and code points
	atoms     []unit
}

// chunk adds the atoms up to byte end, where the next space is.
func (s *scanner) chunk(end int) {
	from := s.at
	if chunk := s.text[from:end]; strings.ContainsAny(chunk, "@/") || strings.Count(chunk, ".") > 1 {
		for _, address := range addresses.FindAllStringIndex(chunk, -1) {
			s.plain(from + address[0])
			s.emit(from + address[1])
		}
	}
	s.plain(end)
}

func (s *scanner) plain(end int) {
	for s.at < end {
		run := firstRun(s.text[s.at:end])
		from, folded := s.at, syntax.Fold(run)
		// Some runs of letters hold two words, as in "cannot" and "do|n't". These are only offered as cuts.
		after := syntax.Fold(s.text[from+len(run) : min(end, from+len(run)+len("’t"))])
		if cut := s.cuts[folded]; cut > 0 && len(folded) == len(run) && utf8.RuneStart(run[cut]) {
			s.emit(from + cut)
		} else if len(run) > 1 && strings.HasSuffix(folded, "n") && strings.HasPrefix(after, "'t") {
			s.emit(from + len(run) - 1)
		}
		s.emit(from + len(run))
	}
}

// firstRun returns the letters, the digits or the one other character at the start of text, with any
// marks and joiners, so that an accent or an emoji is never cut.
func firstRun(text string) string {
	const zeroWidthJoiner = '\u200d'
	first, _ := utf8.DecodeRuneInString(text)
	previous := first
	for i, r := range text {
		same := unicode.IsLetter(first) && unicode.IsLetter(r) || unicode.IsDigit(first) && unicode.IsDigit(r)
		if i > 0 && !same && previous != zeroWidthJoiner && !modifies(r) {
			return text[:i]
		}
		previous = r
	}
	return text
}

func modifies(r rune) bool {
	const lightestSkin, darkestSkin = 0x1f3fb, 0x1f3ff
	return r >= utf8.RuneSelf && (unicode.In(r, unicode.M, unicode.Cf) || r >= lightestSkin && r <= darkestSkin)
}

func (s *scanner) emit(to int) {
	form := s.text[s.at:to]
	atom := unit{from: s.at, to: to, start: s.point, end: s.point + utf8.RuneCountInString(form)}
	atom.spaced = len(s.atoms) == 0 || s.atoms[len(s.atoms)-1].to < s.at
	atom.describe(form)
	s.atoms, s.at, s.point = append(s.atoms, atom), to, atom.end
}

func (u *unit) describe(form string) {
	u.folded = syntax.Fold(form)
	u.text, u.kind = hashText(u.folded), 0
	// The kind of "McCoy's" is XxXx'x.
	previous, length := rune(0), 0
	for _, r := range form {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = 'd'
		case strings.ContainsRune("’‘`", r):
			r = '\''
		case strings.ContainsRune("“”", r):
			r = '"'
		}
		if r != previous && length < 6 {
			u.kind, length = u.kind.with(hash(r)), length+1
		}
		previous = r
	}
}
