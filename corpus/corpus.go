package corpus

import (
	"errors"
	"fmt"
	"strings"
)

// Corpus is the content of some files: either marked verbs, or documents in which to find them.
type Corpus struct {
	Targets   Targets
	Documents []Document
}

var errMixed = errors.New(`targets, which have "start" and "end", cannot be mixed with documents, which have neither`)

// ReadCorpus reads and checks files of targets, or files of documents as Documents does.
func (r Reader) ReadCorpus(paths ...string) (*Corpus, error) {
	c := &Corpus{}
	if err := eachEntry(r, paths, c.addDocument, c.addRow); err != nil {
		return nil, err
	}
	for _, document := range c.Documents {
		if strings.TrimSpace(document.Text) != "" {
			return c, nil
		}
	}
	if len(c.Targets.Targets) == 0 {
		return nil, fmt.Errorf("no text in %s", strings.Join(paths, ", "))
	}
	return c, nil
}

func (c *Corpus) addDocument(d Document) error {
	if len(c.Targets.Targets) > 0 {
		return errMixed
	}
	d.ID = d.ID.Or(len(c.Documents))
	c.Documents = append(c.Documents, d)
	return nil
}

func (c *Corpus) addRow(row Row, place Place) error {
	switch {
	case row.Start == nil && row.End == nil:
		return documentRow{row.ID, row.Text}.use(c.addDocument)
	case len(c.Documents) > 0:
		return errMixed
	default:
		return c.Targets.add(row, place)
	}
}
