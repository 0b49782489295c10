package database

import (
	"errors"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// What SQLite's commonest failures mean to a user.
var (
	ErrDamaged  = errors.New("is cut off or damaged")
	ErrBusy     = errors.New("is in use by another writer")
	ErrReadOnly = errors.New("is read-only")

	errInterrupted = errors.New("was left in the middle of a change, and is read-only here; opening it once where it is writable repairs it")
)

// Explain replaces those of SQLite's errors that users can act on. A failure of the disk becomes its syscall.Errno.
func Explain(err error) error {
	switch failure, _ := errors.AsType[sqlite3.Error](err); {
	case failure.Code == sqlite3.ErrCorrupt:
		return ErrDamaged
	case failure.Code == sqlite3.ErrBusy:
		return ErrBusy
	case failure.ExtendedCode == sqlite3.ErrReadonlyRollback:
		return errInterrupted
	case failure.Code == sqlite3.ErrReadonly:
		return ErrReadOnly
	case failure.Code == sqlite3.ErrFull:
		return syscall.ENOSPC
	case failure.Code == sqlite3.ErrIoErr && failure.SystemErrno != 0:
		return failure.SystemErrno
	}
	return err
}

func hasCode(err error, code sqlite3.ErrNo) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && failure.Code == code
}
