package corpus

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// Reader opens files, gzipped or not, and folders of them. The path "-" is Stdin.
type Reader struct {
	Encoding   string // of files without a byte-order mark; empty for UTF-8
	TextColumn string // in tables and JSON; empty for "text"
	Stdin      io.Reader
	KeepTrees  bool // of CoNLL-U documents, which are otherwise only their text

	Output    fs.FileInfo          // optional: where results go, which is then no part of a folder
	OnLeftOut func(paths []string) // optional: is told what Files left out
}

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// wrap says where an error arose, if there is one.
func (p Place) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", p, err)
}

// Locate rewrites an error that names an input by its index, so that it names the input's file and line.
func Locate(err error, places []Place) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.List != "" && e.Index < len(places) {
		return places[e.Index].wrap(fault.In("", 0, e))
	}
	return err
}

// ReadText returns the whole text of a file.
func (r Reader) ReadText(path string) (text string, err error) {
	err = r.withFile(path, func(f file) error {
		if text, err = f.wholeText(); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		return nil
	})
	return text, err
}

// file is the decoded text of a file.
type file struct {
	name       string // for messages
	id         string // for a document that is the whole file
	textColumn string
	*bufio.Reader
}

const stdinID = "stdin"

func (r Reader) withFile(path string, use func(file) error) error {
	source, name, id := r.Stdin, "standard input", stdinID
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return err
		}
		defer opened.Close()
		source, name, id = opened, path, path
	}
	text, err := r.decode(source)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return use(file{name, id, r.TextColumn, bufio.NewReader(text)})
}

var errNotUTF8 = errors.New("not UTF-8; name the file's encoding with --encoding, such as windows-1252 or utf-16le")

// isUTF8 also refuses a NUL, which is how UTF-16 without a byte-order mark shows.
func isUTF8(text []byte) bool { return utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 }

func (r Reader) decode(source io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(source)
	source = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if source, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	named, err := encoding.Nop, error(nil) // a UTF-8 decoder would replace bad bytes, not refuse them
	if r.Encoding != "" {
		if named, err = htmlindex.Get(r.Encoding); err != nil {
			return nil, fmt.Errorf("unknown encoding %q", r.Encoding)
		}
	}
	return transform.NewReader(source, unicode.BOMOverride(named.NewDecoder())), nil
}
