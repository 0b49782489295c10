package testkit

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// These change the whole process until the test ends, so it must not be parallel.

// LimitFileSize makes a write beyond so many bytes of any file fail with EFBIG, much as on a full disk.
func LimitFileSize(t *testing.T, bytes uint64) (lift func()) {
	t.Helper()
	var old syscall.Rlimit
	Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old))
	Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: bytes, Max: old.Max}))
	lift = func() { Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old)) }
	t.Cleanup(lift)
	return lift
}

// MakeReadOnly closes a folder of t.TempDir to writing. Root, whom that would not stop, becomes nobody.
func MakeReadOnly(t *testing.T, dir string) {
	t.Helper()
	setMode := func(mode fs.FileMode) {
		Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) }))
	}
	setMode(0o555)
	t.Cleanup(func() { setMode(0o755) })
	if os.Geteuid() == 0 {
		const nobody = 65534
		Must(t, os.Chmod(filepath.Dir(dir), 0o755))
		Must(t, syscall.Seteuid(nobody))
		t.Cleanup(func() { Must(t, syscall.Seteuid(0)) })
	}
}
