package corpus

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evoke-nlp/evoke/cluster"
)

var (
	wordVectorHeader = regexp.MustCompile(`^\s*(\d+) ([1-9]\d{0,3}) *\r?\n`)
	startsTextVector = regexp.MustCompile(`^\s*\S+[ \t]+(-?[0-9][0-9.eE+-]*( +|\t|\r?\n|$)){2}`)
)

// ReadWordVectors returns those of the wanted words, which are in lower case, from a file in word2vec's
// binary or text format, or in GloVe's. Where it lacks a word in lower case, the first in any other case stands in.
func (r Reader) ReadWordVectors(path string, wanted map[string]bool) (table map[string][]float32, err error) {
	table = map[string][]float32{}
	err = r.withFile(path, func(f file) error {
		next, count, width := f.textVector, -1, 0
		start, _ := f.Peek(f.Size()) // an error comes again with the next read
		if header := wordVectorHeader.FindSubmatch(start); header != nil {
			count, _ = strconv.Atoi(string(header[1]))
			width, _ = strconv.Atoi(string(header[2]))
			if !startsTextVector.Match(start[len(header[0]):]) {
				next = f.binaryVector
			}
			_, _ = f.Discard(len(header[0]))
		}
		for read := 0; ; read++ {
			word, decode, err := next(&width)
			if errors.Is(err, io.EOF) && read >= count {
				return nil
			} else if errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
			if folded := strings.ToLower(word); err == nil && wanted[folded] && (word == folded || table[folded] == nil) {
				if table[folded], err = decode(); err == nil && slices.ContainsFunc(table[folded], func(x float32) bool { return !cluster.Usable(x) }) {
					err = errors.New("a value is not finite")
				}
			}
			if err != nil {
				return fmt.Errorf("%s: vector %d: %w", f.name, read+1, err)
			}
		}
	})
	if err == nil && len(table) == 0 {
		err = fmt.Errorf("%s: has no vector for any word of the corpus", path)
	}
	return table, err
}

// A vector is only decoded if it is wanted, which few of a file's millions are.
type decodeVector func() ([]float32, error)

// textVector reads a line. If width is 0, the line sets it.
func (f file) textVector(width *int) (word string, decode decodeVector, err error) {
	var line string
	for err == nil && isBlank(line) {
		line, err = f.ReadString('\n')
	}
	if isBlank(line) || err != nil && !errors.Is(err, io.EOF) {
		return "", nil, err
	}
	fields := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) })
	if *width == 0 {
		*width = max(len(fields)-1, 1)
	}
	if len(fields) <= *width {
		return "", nil, fmt.Errorf("expected a word and %d numbers", *width)
	}
	words, numbers := fields[:len(fields)-*width], fields[len(fields)-*width:]
	return strings.Join(words, " "), func() ([]float32, error) {
		vector := make([]float32, len(numbers))
		for i, number := range numbers {
			x, err := strconv.ParseFloat(number, 32)
			if err != nil {
				return nil, fmt.Errorf("%.20q is not a number", number)
			}
			vector[i] = float32(x)
		}
		return vector, nil
	}, nil
}

func (f file) binaryVector(width *int) (word string, decode decodeVector, err error) {
	spelled, err := f.ReadSlice(' ')
	if err != nil {
		return "", nil, err
	}
	word, data := strings.TrimSpace(string(spelled)), make([]byte, 4**width)
	_, err = io.ReadFull(f, data)
	return word, func() ([]float32, error) {
		vector := make([]float32, *width)
		_, err := binary.Decode(data, binary.LittleEndian, vector)
		return vector, err
	}, err
}
