package corpus

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLineBytes has room for the longest text with every character escaped.
const maxLineBytes = 8 * MaxTextBytes

// Reader opens files, gzipped or not. The path "-" is Stdin.
type Reader struct {
	Encoding string // of files without a byte-order mark; empty for UTF-8
	Stdin    io.Reader
}

// Place is a line of a file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// eachLine calls use for each line that is not blank.
func (r Reader) eachLine(path string, use func([]byte, Place) error) error {
	source, place := r.Stdin, Place{File: "standard input"}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		source, place.File = file, path
	}
	text, err := r.decode(source)
	if err != nil {
		return fmt.Errorf("%s: %w", place.File, err)
	}

	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(lineSplitter())
	for place.Line = 1; lines.Scan() && lines.Err() == nil; place.Line++ { // a failed read may leave half a line
		// Files that were joined with cat have a byte-order mark in the middle.
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return fmt.Errorf("%s: not UTF-8; name the file's encoding with --encoding, such as windows-1252 or utf-16le", place)
		}
		if len(line) == 0 {
			continue
		}
		if err := use(line, place); err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("%s: the line is longer than %d bytes", place, maxLineBytes)
	} else if err != nil {
		return fmt.Errorf("%s: reading stopped: %w", place.File, err)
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

// lineSplitter ends a line at LF, CR LF or CR. It remembers how far it has looked, since a long line
// arrives in many reads.
func lineSplitter() bufio.SplitFunc {
	seen := 0
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		end := len(data)
		if i := bytes.IndexAny(data[seen:], "\r\n"); i >= 0 {
			end = seen + i
		}
		rest := data[end:]
		if len(data) == 0 || !atEOF && (len(rest) == 0 || string(rest) == "\r") { // an LF may follow that CR
			seen = end
			return 0, nil, nil
		}
		seen = 0
		if bytes.HasPrefix(rest, []byte("\r\n")) {
			return end + 2, data[:end], nil
		}
		return min(end+1, len(data)), data[:end], nil
	}
}
