// Package database opens the SQLite files that evoke stores, each of a known kind and format version.
package database

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"

	"github.com/mattn/go-sqlite3"
	"golang.org/x/sys/unix"
)

// Format is a kind of file.
type Format struct {
	Name     string // with its article, for messages
	Mark     string // four letters, which are SQLite's application_id
	Version  int
	Schema   string
	CacheKiB int // for each open file
}

// Is reports whether path is a regular file of this kind, in any version, whole or not.
// This process must not have it open: closing any descriptor of a file drops SQLite's locks on it.
func (f Format) Is(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false // reading from a pipe would use up its start
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var header [72]byte
	_, err = io.ReadFull(file, header[:])
	return err == nil && string(header[:16]) == "SQLite format 3\x00" && string(header[68:]) == f.Mark
}

// Open opens a file that exists, for writing too if its permissions allow. A commit survives a power cut.
func (f Format) Open(path string) (*sql.DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	db, err := f.open(path, "mode=rw&_synchronous=EXTRA&_busy_timeout=60000")
	if err == nil {
		err = f.check(db)
	}
	// SQLite notices missing pages, but reads the rest of one that is cut as zeros.
	if info, statErr := os.Stat(path); err == nil && statErr == nil && info.Size()%pageBytes != 0 {
		err = ErrDamaged
	}
	return closeIfFailed(db, path, err)
}

const pageBytes = 4096

// OpenDraft opens a file that one process fills and then publishes, and creates it if need be.
// The path "" is a temporary file, which leaves nothing behind however the process ends.
func (f Format) OpenDraft(path string) (*sql.DB, error) {
	db, err := f.open(path, "_locking_mode=EXCLUSIVE&_busy_timeout=0&_txlock=exclusive")
	if err == nil {
		err = transact(db, f.createIfEmpty)
	}
	if hasCode(err, sqlite3.ErrCantOpen) { // SQLite reports only its second try, which is to read the file
		err = cmp.Or(unix.Faccessat(unix.AT_FDCWD, filepath.Dir(path), unix.W_OK, unix.AT_EACCESS), err)
	}
	if info, statErr := os.Stat(path); statErr == nil && info.Size() == 0 && errors.Is(err, syscall.ENOSPC) {
		defer os.Remove(path)
	}
	if err == nil {
		err = f.check(db)
	}
	return closeIfFailed(db, path, err)
}

func (f Format) open(path, options string) (db *sql.DB, err error) {
	if path != "" {
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	if db, err = sql.Open("sqlite3", fmt.Sprintf("file:%s?_stmt_cache_size=32&_cache_size=-%d&%s", (&url.URL{Path: path}).EscapedPath(), f.CacheKiB, options)); err == nil {
		db.SetMaxOpenConns(1) // a temporary or exclusive file belongs to its connection
	}
	return db, err
}

// OpenBytes opens a read-only copy of a file's content.
func (f Format) OpenBytes(name string, content []byte) (*sql.DB, error) {
	db, err := f.open("", "_query_only=true")
	if err != nil {
		return nil, err
	}
	conn, err := db.Conn(context.Background())
	if err == nil {
		err = errors.Join(conn.Raw(func(raw any) error { return raw.(*sqlite3.SQLiteConn).Deserialize(content, "") }), conn.Close())
	}
	if err == nil {
		err = f.check(db)
	}
	return closeIfFailed(db, name, err)
}

func closeIfFailed(db *sql.DB, path string, err error) (*sql.DB, error) {
	if err == nil {
		return db, nil
	}
	if db != nil {
		_ = db.Close() // the first error says more
	}
	return nil, fmt.Errorf("%s: %w", path, Explain(err))
}

func (f Format) applicationID() int32 { return int32(binary.BigEndian.Uint32([]byte(f.Mark))) }

func (f Format) createIfEmpty(tx *sql.Tx) error {
	var tables int
	if err := tx.QueryRow(`SELECT count(*) FROM sqlite_schema`).Scan(&tables); err != nil || tables > 0 {
		return err
	}
	_, err := tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", f.applicationID(), f.Version, f.Schema))
	return err
}

func (f Format) check(db *sql.DB) error {
	var id int32
	var version int
	err := db.QueryRow(`SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&id, &version)
	switch {
	case hasCode(err, sqlite3.ErrNotADB) || err == nil && id != f.applicationID():
		return fmt.Errorf("is not %s", f.Name)
	case err == nil && version > f.Version:
		return fmt.Errorf("has format %d, and this evoke reads up to %d: upgrade it", version, f.Version)
	}
	return err
}

// Transact commits what do does, unless it fails. To wait for other writers, do must write before it reads.
// A failure of the disk is an *fs.PathError.
func Transact(db *sql.DB, do func(*sql.Tx) error) error {
	err := transact(db, do)
	if errno, ok := err.(syscall.Errno); ok { //nolint:errorlint // one that is wrapped has its own file
		var path string
		_ = db.QueryRow(`PRAGMA database_list`).Scan(new(int), new(string), &path) // the cause matters more than the name
		return &fs.PathError{Op: "update", Path: path, Err: errno}
	}
	return err
}

func transact(db *sql.DB, do func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return Explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit, and otherwise there is an earlier error
	if err := do(tx); err != nil {
		return Explain(err)
	}
	return Explain(tx.Commit())
}
