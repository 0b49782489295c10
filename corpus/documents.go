package corpus

import (
	"fmt"
	"io"
	"iter"

	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/syntax"
)

// MaxDocumentBytes bounds one document, at five times the length of War and Peace. Each is analysed whole.
const MaxDocumentBytes = 16 << 20

// Document is a text with an id.
type Document struct {
	ID         ID
	Text       string
	GivenTrees []syntax.Sentence // those of a CoNLL-U file, under Reader.KeepTrees
}

// CheckDocument refuses a text that the analyser cannot take. An empty one has no sentences.
func CheckDocument(field, text string) error { return fault.CheckString(field, text, MaxDocumentBytes) }

// Documents yields the checked documents of some files as it reads them, and ends at the first error.
// A plain text is named by its path. Any other document without an id gets its index among all.
func (r Reader) Documents(paths ...string) iter.Seq2[Document, error] {
	return sequence(func(yield func(Document) error) error {
		count := 0
		use := func(d Document) error {
			d.ID, count = d.ID.Or(count), count+1
			return yield(d)
		}
		return eachEntry(r, paths, use, func(row documentRow, _ Place) error { return row.use(use) })
	})
}

// documentRow is a document as JSON has it.
type documentRow struct {
	ID   ID      `json:"id"`
	Text *string `json:"text"`
}

func (row documentRow) use(use func(Document) error) error {
	if row.Text == nil {
		return fault.Invalid("text", "is missing")
	}
	if err := CheckDocument("text", *row.Text); err != nil {
		return err
	}
	return use(Document{ID: row.ID, Text: *row.Text})
}

// eachEntry gives the documents of plain text and CoNLL-U to useDocument, and the rows of any other file to useRow.
func eachEntry[Row any](r Reader, paths []string, useDocument func(Document) error, useRow func(Row, Place) error) error {
	return r.eachFile(paths, func(f file) error {
		switch format, err := f.format(); {
		case err != nil:
			return err
		case format == conllu:
			return f.eachTreebankDocument(func(d syntax.Document) error {
				if !r.KeepTrees {
					d.Sentences = nil
				}
				if err := checkTreebankDocument(d); err != nil {
					return err
				}
				return useDocument(Document{NewID(d.ID), d.Text, d.Sentences})
			})
		case format != plainText:
			return eachRow(f, format, useRow)
		}
		text, err := f.wholeText()
		if err == nil {
			err = useDocument(Document{ID: NewID(f.id), Text: text})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		return nil
	})
}

func (f file) wholeText() (string, error) {
	text, err := io.ReadAll(io.LimitReader(f, MaxDocumentBytes+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("reading stopped: %w", err)
	case len(text) > MaxDocumentBytes:
		return "", fmt.Errorf(`a plain text is one document, of at most %d bytes; divide it into files, or into JSON Lines of {"text"}`, MaxDocumentBytes)
	}
	return string(text), checkEncoding(text)
}
