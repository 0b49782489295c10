package corpus

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Files replaces each folder among paths with the files beneath it, in the order of their names. It passes
// over hidden ones, and also returns what else it left out: other types of file, notes such as a README,
// and Output.
func (r Reader) Files(paths ...string) (files, leftOut []string, err error) {
	for _, path := range paths {
		if path == "-" {
			files = append(files, path)
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, nil, err
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		found, others, err := r.list(path)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		files, leftOut = append(files, found...), append(leftOut, others...)
	}
	return files, leftOut, nil
}

var isNote = regexp.MustCompile(`(?i)^(readme|licen[cs]e|copying)(\.\w+)?$`).MatchString

func (r Reader) list(folder string) (files, leftOut []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "lost+found") // which only root may read
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || err != nil || entry.IsDir():
			return err
		}
		path := filepath.Join(folder, name)
		info, err := os.Stat(path) // of what a link points to
		if err != nil {
			return err
		}
		if _, known := formatOfExtension[extensionOf(path)]; known && info.Mode().IsRegular() && !isNote(entry.Name()) && !os.SameFile(info, r.Output) {
			files = append(files, path)
		} else {
			leftOut = append(leftOut, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder has no file of a type that is read, and %d of others", len(leftOut))
	}
	return files, leftOut, err
}

// eachFile finds a wrong path at once, and not in the middle of a long run.
func (r Reader) eachFile(paths []string, use func(file) error) error {
	files, leftOut, err := r.Files(paths...)
	if len(leftOut) > 0 && r.OnLeftOut != nil {
		r.OnLeftOut(leftOut)
	}
	for i := 0; err == nil && i < len(files); i++ {
		err = r.withFile(files[i], use)
	}
	return err
}
