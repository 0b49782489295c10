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

// checkEncoding also refuses a NUL, which is how UTF-16 without a byte-order mark shows.
func checkEncoding(text []byte) error {
	switch {
	case !utf8.Valid(text):
		return errors.New("not UTF-8; name the file's encoding with --encoding, such as windows-1252 or utf-16le")
	case bytes.IndexByte(text, 0) >= 0:
		return errors.New("has a NUL byte; remove it or, if the file is UTF-16, give --encoding utf-16le or utf-16be")
	}
	return nil
}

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
