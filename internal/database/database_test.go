package database

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

var notes = Format{Name: "a notebook", Mark: "test", Version: 1, CacheKiB: 16, Schema: `CREATE TABLE notes (text); INSERT INTO notes VALUES ('first');`}

func openNotes(t *testing.T) (db *sql.DB, path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "notes")
	db, err := notes.OpenDraft(path)
	testkit.Must(t, err)
	testkit.Must(t, db.Close())
	db, err = notes.Open(path)
	testkit.Must(t, err)
	t.Cleanup(func() { db.Close() })
	return db, path
}

func addMegabyte(tx *sql.Tx) error {
	_, err := tx.Exec(`INSERT INTO notes VALUES (zeroblob(1000000))`)
	return err
}

func mustBeUnchanged(t *testing.T, path string) {
	t.Helper()
	db, err := notes.Open(path)
	testkit.Must(t, err)
	defer db.Close()
	if got, err := Column[string](db, `SELECT * FROM notes`); err != nil || !slices.Equal(got, []string{"first"}) {
		t.Errorf("got %d notes, %v", len(got), err)
	}
}

func TestAFullDiskIsNamedWithItsFileAndChangesNothing(t *testing.T) {
	db, path := openNotes(t)
	lift := testkit.LimitFileSize(t, 600_000)
	testkit.MustFail(t, Transact(db, addMegabyte), "/notes: file too large")
	lift()
	_, err := db.Exec(`PRAGMA max_page_count = 10`) // SQLite then fails just as for ENOSPC
	testkit.Must(t, err)
	testkit.MustFail(t, Transact(db, addMegabyte), "/notes: no space left on device")
	mustBeUnchanged(t, path)
}

func TestAReadOnlyFolderCanBeReadAndIsNamedForAWrite(t *testing.T) {
	_, path := openNotes(t)
	testkit.MakeReadOnly(t, filepath.Dir(path))
	mustBeUnchanged(t, path)
	db, err := notes.Open(path)
	testkit.Must(t, err)
	defer db.Close()
	testkit.MustFail(t, Transact(db, addMegabyte), "is read-only")
	_, err = notes.OpenDraft(path + ".draft")
	testkit.MustFail(t, err, "notes.draft: permission denied")
}

// A copy that is made within a transaction is what a kill would leave.
func TestAnInterruptedChangeIsUndoneOrElseNamed(t *testing.T) {
	db, path := openNotes(t)
	writable, readOnly := t.TempDir(), t.TempDir()
	testkit.Must(t, Transact(db, func(tx *sql.Tx) error {
		testkit.Must(t, addMegabyte(tx))
		testkit.Must(t, os.CopyFS(writable, os.DirFS(filepath.Dir(path))))
		return os.CopyFS(readOnly, os.DirFS(writable))
	}))
	mustBeUnchanged(t, filepath.Join(writable, "notes"))
	testkit.MakeReadOnly(t, readOnly)
	_, err := notes.Open(filepath.Join(readOnly, "notes"))
	testkit.MustFail(t, err, "in the middle of a change")
}
