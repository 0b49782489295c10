package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
)

// maxLineBytes has room for the longest document, with escapes.
const maxLineBytes = 2 * MaxDocumentBytes

const byteOrderMark = "\ufeff"

// eachLine calls use for each line that is not blank, without the space around it.
func (f file) eachLine(use func([]byte, Place) error) error {
	return f.eachRawLine(func(line []byte, place Place) error {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			return nil
		}
		return place.wrap(use(line, place))
	})
}

// eachRawLine calls use for each line, with its line end.
func (f file) eachRawLine(use func([]byte, Place) error) error {
	lines, place := bufio.NewScanner(f), Place{File: f.name}
	lines.Buffer(nil, maxLineBytes)
	lines.Split(lineSplitter())
	for place.Line = 1; lines.Scan() && lines.Err() == nil; place.Line++ { // a failed read may leave half a line
		line := bytes.TrimPrefix(lines.Bytes(), []byte(byteOrderMark)) // files that were joined with cat have one in the middle
		if err := checkEncoding(line); err != nil {
			return place.wrap(err)
		}
		if err := use(line, place); err != nil {
			return err
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("%s: the line is longer than %d bytes", place, maxLineBytes)
	} else if err != nil {
		return fmt.Errorf("%s: reading stopped: %w", place.File, err)
	}
	return nil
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
			end++
		}
		end = min(end+1, len(data))
		return end, data[:end], nil
	}
}
