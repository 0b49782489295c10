package inventory

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Folder is the inventories of a server: the built-in one, and the files NAME.evoke of a directory.
// It is safe for concurrent use, and follows what other processes do to the files.
type Folder struct {
	dir    string   // empty for none
	frozen string   // why nothing may be changed, if so
	caches sync.Map // of *cache, by name
}

// OpenFolder takes a dir that need not exist until the first inventory is made. With no dir, there is only the built-in inventory.
func OpenFolder(dir string) (f *Folder, err error) {
	if f = (&Folder{}); dir == "" {
		return f, nil
	}
	if f.dir, err = filepath.Abs(dir); err == nil {
		_, err = f.Names()
	}
	return f, err
}

// Freeze makes every inventory read-only. It must come before any other call.
func (f *Folder) Freeze(reason string) { f.frozen = reason }

// isName keeps a name within the folder, and out of the way of hidden files.
var isName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_. -]{0,49}$`).MatchString

// path returns the argument of Open for a name.
func (f *Folder) path(field, name string) (string, error) {
	switch {
	case name == BuiltIn:
		return BuiltIn, nil
	case !isName(name):
		return "", fault.Invalid(field, "must be up to 50 letters, digits, spaces and any of _.-, and start with none of the last three")
	case f.dir == "":
		return "", fault.New(fault.Absent, field, "there is only %s, since the server was started without --inventories", BuiltIn)
	}
	return filepath.Join(f.dir, name+Extension), nil
}

// Use opens an inventory for as long as use runs.
func (f *Folder) Use(name string, use func(*Inventory) error) error {
	path, err := f.path("inventory", name)
	if err != nil {
		return err
	}
	inv, err := Open(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		f.caches.Delete(name)
		return fault.New(fault.Absent, "inventory", "none is called %q", name)
	case errors.Is(err, unix.EIO), errors.Is(err, unix.ENOSPC), errors.Is(err, unix.EMFILE): // the server's trouble
		return err
	case err != nil: // a file that is no inventory, or is from a later evoke
		return fault.New(fault.Conflicting, "inventory", "%s", strings.ReplaceAll(err.Error(), path, name+Extension))
	}
	inv.frozen = f.frozen
	return errors.Join(use(inv), inv.Close())
}

// Assigner returns one that has every correction made so far. No name stands for the built-in inventory.
func (f *Folder) Assigner(name string) (a *Assigner, err error) {
	if name == "" || name == BuiltIn {
		return FrameNet()
	}
	err = f.Use(name, func(inv *Inventory) error {
		a, err = f.cache(name).assigner.renew(inv.Assigner)
		return err
	})
	return a, err
}

// Map is an inventory's Map, on the atlas that it had last time.
func (f *Folder) Map(ctx context.Context, name string) (mapped []Mapped, err error) {
	err = f.Use(name, func(inv *Inventory) error {
		_, err := f.cache(name).atlas.renew(func(earlier *Atlas) (atlas *Atlas, err error) {
			mapped, atlas, err = inv.Map(ctx, earlier)
			return atlas, err
		})
		return err
	})
	return mapped, err
}

// Names lists the inventories, the built-in one first.
func (f *Folder) Names() ([]string, error) {
	names := []string{BuiltIn}
	if f.dir == "" {
		return names, nil
	}
	entries, err := os.ReadDir(f.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return names, nil
	}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), Extension); ok && isName(name) && name != BuiltIn {
			names = append(names, name)
		}
	}
	return names, err
}

// CheckWritable says why no inventory can be made or removed, if so.
func (f *Folder) CheckWritable() error {
	switch {
	case f.dir == "":
		return fault.New(fault.Forbidden, "", "the server has nowhere to keep inventories: start it with --inventories DIR")
	case f.frozen != "":
		return fault.New(fault.Forbidden, "", "inventories are read-only, since %s", f.frozen)
	case !isWritable(nearestExisting(f.dir)):
		return fault.New(fault.Forbidden, "", "the folder of inventories is read-only: start the server with --inventories and a folder that it may write to")
	}
	return nil
}

// NewPath returns where a new inventory would go, unless the name is taken. It makes the folder if need be.
func (f *Folder) NewPath(name string) (string, error) {
	if err := f.CheckWritable(); err != nil {
		return "", err
	}
	path, err := f.path("name", name)
	if err != nil {
		return "", err
	}
	if CheckFree(path, false) != nil {
		return "", fault.New(fault.Conflicting, "name", "an inventory is already called %q", name)
	}
	return path, os.MkdirAll(f.dir, 0o777)
}

// Remove deletes an inventory's file, for good.
func (f *Folder) Remove(name string) error {
	defer f.caches.Delete(name)
	return f.Use(name, func(inv *Inventory) error {
		if err := inv.CheckWritable(); err != nil {
			return err
		}
		return errors.Join(os.Remove(inv.path), os.RemoveAll(inv.path+shard.DraftSuffix)) // which an interrupted job may have left
	})
}

// nearestExisting returns an absolute path, or else the folder in which it would have to be made.
func nearestExisting(path string) string {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nearestExisting(filepath.Dir(path))
	}
	return path
}

// isWritable also heeds permission bits that would not stop root.
func isWritable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o222 != 0 && unix.Access(path, unix.W_OK) == nil
}
