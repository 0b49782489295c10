package syntax

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// CoNLLUParser makes documents of the lines of a CoNLL-U file. It rebuilds each document's text from
// the forms, with a blank line between paragraphs, and gives every word its offsets into that text.
// Empty nodes and enhanced dependencies are passed over.
type CoNLLUParser struct {
	// Emit is called for each document. One without a "# newdoc id" has an empty ID.
	Emit func(Document) error

	document Document
	text     strings.Builder
	length   int    // of text, in code points
	gap      string // goes before the next token
	sentence Sentence
	token    multiword
}

// multiword is a token such as "don't", whose words are still to come.
type multiword struct {
	last       int    // the id of its last word
	rest       string // what of its form the words so far have not spelled
	start, end int
}

// Line takes the next line, without its line end.
func (p *CoNLLUParser) Line(line string) error {
	switch {
	case strings.TrimSpace(line) == "":
		return p.endSentence()
	case strings.HasPrefix(line, "# newdoc"):
		err := p.Close()
		_, id, _ := strings.Cut(line, "=")
		p.document.ID = strings.TrimSpace(id)
		return err
	case strings.HasPrefix(line, "# newpar_"):
		return nil
	case strings.HasPrefix(line, "# newpar") && p.length > 0:
		p.gap = "\n\n"
		return nil
	case line[0] == '#':
		return nil
	}
	columns := strings.Split(line, "\t")
	if len(columns) != 10 || columns[1] == "" {
		return errors.New("expected CoNLL-U: ten columns, separated by tabs")
	}
	return p.row(columns)
}

func (p *CoNLLUParser) row(columns []string) error {
	id, form, misc := columns[0], columns[1], columns[9]
	if strings.Contains(id, ".") {
		return nil
	}
	first, last, isRange := strings.Cut(id, "-")
	if first == "1" && p.token.last <= len(p.sentence) { // the blank line before it may have been lost
		if err := p.endSentence(); err != nil {
			return err
		}
	}
	if first != strconv.Itoa(len(p.sentence)+1) {
		return fmt.Errorf("expected word %d, not %q", len(p.sentence)+1, id)
	}
	if isRange {
		start, end := p.write(form, misc)
		n, err := strconv.Atoi(last)
		p.token = multiword{last: n, rest: form, start: start, end: end}
		return err
	}

	word := Word{Form: form, Lemma: columns[2], UPOS: blank(columns[3]), XPOS: blank(columns[4]), Features: blank(columns[5]), Label: blank(columns[7])}
	var err error
	if word.Head, err = strconv.Atoi(columns[6]); err != nil && columns[6] != "_" {
		return fmt.Errorf("the head %q is not a number", columns[6])
	}
	if len(p.sentence) < p.token.last {
		word.Start, word.End = p.token.next(form)
	} else {
		word.Start, word.End = p.write(form, misc)
	}
	p.sentence = append(p.sentence, word)
	return nil
}

// next returns the offsets of the token's next word: its own letters if it spells them, or else all that are left.
func (t *multiword) next(form string) (start, end int) {
	rest, spelled := strings.CutPrefix(t.rest, form)
	if !spelled {
		return min(t.start, t.end-1), t.end
	}
	start, t.rest, t.start = t.start, rest, t.start+utf8.RuneCountInString(form)
	return start, t.start
}

func (p *CoNLLUParser) write(form, misc string) (start, end int) {
	p.text.WriteString(p.gap + form)
	start = p.length + len(p.gap)
	p.length, p.gap = start+utf8.RuneCountInString(form), " "
	if strings.Contains(misc, "SpaceAfter=No") {
		p.gap = ""
	}
	return start, p.length
}

func (p *CoNLLUParser) endSentence() error {
	for i, word := range p.sentence {
		if word.Head < 0 || word.Head > len(p.sentence) {
			return fmt.Errorf("word %d of the sentence before has the head %d, which is no word", i+1, word.Head)
		}
	}
	if p.sentence.hasCycle() {
		return errors.New("the heads of the sentence before make a cycle")
	}
	if len(p.sentence) > 0 {
		p.document.Sentences = append(p.document.Sentences, p.sentence)
	}
	p.sentence, p.token = nil, multiword{}
	return nil
}

// Close emits the last document.
func (p *CoNLLUParser) Close() error {
	if err := p.endSentence(); err != nil {
		return err
	}
	document := p.document
	document.Text = p.text.String()
	*p = CoNLLUParser{Emit: p.Emit}
	if len(document.Sentences) == 0 {
		return nil
	}
	return p.Emit(document)
}

// blank returns a column, or "" for the underscore that stands for none.
func blank(column string) string {
	if column == "_" {
		return ""
	}
	return column
}
