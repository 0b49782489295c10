package shard

import (
	"database/sql"
	"errors"
	"fmt"
	"os"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/database"
)

// Draft is a shard that is being written. Each block is committed as it comes, so a later run can go on from there.
type Draft struct {
	db     *sql.DB
	path   string
	header Header
}

// DraftSuffix follows the name of a draft's output.
const DraftSuffix = ".partial"

// OpenDraft opens or creates the draft that belongs to an output, beside it. With no output, the draft is temporary.
func OpenDraft(output string) (d *Draft, err error) {
	if d = (&Draft{}); output != "" {
		d.path = output + DraftSuffix
	}
	if d.db, err = Format.OpenDraft(d.path); err != nil {
		return nil, err
	}
	if _, err := d.db.Exec(`DELETE FROM header`); err != nil {
		return nil, errors.Join(d.failed(err), d.Close())
	}
	return d, nil
}

// Has reports whether an earlier run stored a block, from the same input.
func (d *Draft) Has(number int, input string) (has bool, err error) {
	err = d.db.QueryRow(`SELECT count(*) FROM blocks WHERE number = ? AND input = ?`, number, input).Scan(&has)
	return has, d.failed(err)
}

// Put stores a block.
func (d *Draft) Put(number int, input string, examples []Example) error {
	b, err := encode(examples)
	if err == nil {
		_, err = d.db.Exec(`REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?)`, number, input, b.passages, b.frame, b.word, b.mask, b.checksum)
	}
	return d.failed(err)
}

// Finish says that every block of the share is there, and drops any others.
func (d *Draft) Finish(header Header) error {
	d.header = header
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	return d.failed(database.Transact(d.db, func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM blocks WHERE number >= ? OR number % ? != ?; INSERT INTO header VALUES (?)`,
			header.Blocks, header.Share.Of, header.Share.Index, string(text))
		return err
	}))
}

// Set returns the examples of a finished draft of a whole corpus. They can be read until the draft is closed.
func (d *Draft) Set() *Set { return &Set{Header: d.header, shards: []opened{{d.path, d.db}}} }

// Publish closes a finished draft, and makes it the shard at path.
func (d *Draft) Publish(path string, replace bool) error {
	if err := d.db.Close(); err != nil {
		return d.failed(err)
	}
	return Format.Publish(d.path, path, replace)
}

// Discard closes the draft and removes it.
func (d *Draft) Discard() error {
	if err := d.db.Close(); err != nil || d.path == "" {
		return err
	}
	return os.Remove(d.path)
}

// Close leaves the draft for a later run, unless it has nothing to offer one. It may follow Publish or Discard.
func (d *Draft) Close() error {
	var empty bool
	if d.db.QueryRow(`SELECT NOT EXISTS (SELECT 1 FROM blocks)`).Scan(&empty) == nil && empty {
		return d.Discard()
	}
	return d.db.Close()
}

func (d *Draft) failed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("storing vectors in %s: %w", d.name(), database.Explain(err))
}

func (d *Draft) name() string {
	if d.path == "" {
		return "a temporary file (TMPDIR sets where)"
	}
	return d.path
}
