package database

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckFree finds out, before a long run, whether a file of this kind could be published at path.
// Even with replace, it takes the place only of another of its kind.
func (f Format) CheckFree(path string, replace bool) error {
	switch _, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !replace:
		return fmt.Errorf("%s: %w; --force replaces %s", path, fs.ErrExist, f.Name)
	case !f.Is(path):
		return fmt.Errorf("%s: %w, and is not %s, so not even --force replaces it", path, fs.ErrExist, f.Name)
	}
	return nil
}

// Publish gives a closed draft its name, in one step that survives a power cut.
func (f Format) Publish(draft, path string, replace bool) error {
	if err := errors.Join(f.CheckFree(path, replace), flush(draft)); err != nil {
		return err
	}
	// SQLite would play the journal of an earlier file's unfinished commit into this one.
	if err := os.Remove(path + "-journal"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return flush(filepath.Dir(path))
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
