package gpu

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// scratch is a temporary folder. Its process holds a lock on it, so one without a lock was left by a kill.
type scratch struct{ *os.File }

const scratchPattern = "evoke-graph-*"

// newScratch first removes the folders that were left, as far as it may.
func newScratch() (scratch, error) {
	names, _ := fs.Glob(os.DirFS(os.TempDir()), scratchPattern) // only a bad pattern fails
	for _, name := range names {
		if left, err := lockScratch(filepath.Join(os.TempDir(), name), unix.LOCK_NB); err == nil {
			_ = left.remove()
		}
	}
	for {
		dir, err := os.MkdirTemp("", scratchPattern)
		if err != nil {
			return scratch{}, err
		}
		// Until it is locked, another process may take it for one that was left.
		if s, err := lockScratch(dir, 0); !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
}

func lockScratch(dir string, flags int) (scratch, error) {
	file, err := os.OpenFile(dir, unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return scratch{}, err
	}
	// Where the file system has no locks, a new folder is still used, and no other is removed.
	if err = unix.Flock(int(file.Fd()), unix.LOCK_EX|flags); flags == 0 {
		_, err = os.Stat(dir)
	}
	if err != nil {
		return scratch{}, errors.Join(err, file.Close())
	}
	return scratch{file}, nil
}

func (s scratch) remove() error { return errors.Join(os.RemoveAll(s.Name()), s.Close()) }
