// Package corpus reads users' files.
package corpus

import (
	"errors"
	"iter"
	"strings"
)

// Entry is one item of a corpus: a marked verb, or a document in which to find verbs.
type Entry struct {
	Target // a document has only ID and Text
	Marked bool
	Label  string // a gold frame
	Place  Place  // of a marked verb from a file
}

// Entries are a corpus, checked and with ids. An error ends them.
type Entries = iter.Seq2[Entry, error]

var errMixed = errors.New(`targets, which have "start" and "end", cannot be mixed with documents, which have neither`)

// Entries reads files of targets, or files of documents as Documents does.
func (r Reader) Entries(paths ...string) Entries {
	return sequence(func(yield func(Entry) error) error {
		count, marked, blank := 0, false, true
		use := func(e Entry) error {
			if count > 0 && e.Marked != marked {
				return errMixed
			}
			e.ID = e.ID.Or(count)
			count, marked, blank = count+1, e.Marked, blank && strings.TrimSpace(e.Text) == ""
			return yield(e)
		}
		useDocument := func(d Document) error { return use(Entry{Target: Target{ID: d.ID, Text: d.Text}}) }
		err := eachEntry(r, paths, useDocument, func(row Row, place Place) error {
			if row.Start == nil && row.End == nil {
				return documentRow{row.ID, row.Text}.use(useDocument)
			}
			entry, err := row.entry(place)
			if err != nil {
				return err
			}
			return use(entry)
		})
		if err == nil && blank {
			return errNone("text", paths)
		}
		return err
	})
}
