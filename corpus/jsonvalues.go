package corpus

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// eachJSONValue gives each object of a JSON file, be it in a list or by itself. A string stands for an object with that text.
func (f file) eachJSONValue(use func([]byte, Place) error) error {
	lines := &lineCounter{source: f, place: Place{f.name, 1}}
	decoder, useObject := jsontext.NewDecoder(lines), f.renamingText(use)
	for {
		var value jsontext.Value
		var err error
		if kind := decoder.PeekKind(); kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			value, err = decoder.ReadValue()
		}
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return lines.at(syntax.ByteOffset).wrap(fmt.Errorf("not valid JSON: %w", syntax.Err))
		}
		place := lines.at(decoder.InputOffset() - int64(len(value)))
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil || value == nil:
		case value.Kind() == '"':
			err = use(slices.Concat([]byte(`{"text":`), value, []byte("}")), place)
		case value.Kind() == '{':
			err = useObject(value, place)
		default:
			err = errors.New("expected a list of objects or of strings")
		}
		if err != nil {
			return place.wrap(err)
		}
	}
}

// lineCounter finds the lines of offsets, which must come in order, in what is read through it.
// It also bounds how far reading gets ahead of them.
type lineCounter struct {
	source       io.Reader
	place        Place
	read, passed int64
	breaks       []int64 // after passed
}

func (c *lineCounter) Read(p []byte) (int, error) {
	if c.read-c.passed > maxLineBytes {
		return 0, fmt.Errorf("a value is longer than %d bytes", maxLineBytes)
	}
	n, err := c.source.Read(p)
	for i, b := range p[:n] {
		if b == '\n' {
			c.breaks = append(c.breaks, c.read+int64(i))
		}
	}
	c.read += int64(n)
	return n, err
}

func (c *lineCounter) at(offset int64) Place {
	n, _ := slices.BinarySearch(c.breaks, offset)
	c.place.Line, c.breaks, c.passed = c.place.Line+n, c.breaks[n:], offset
	return c.place
}
