package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
)

type format int

const (
	plainText format = iota
	jsonLines
	conllu
)

var (
	startsJSON   = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"[^"\n]*"\s*:`)
	startsCoNLLU = regexp.MustCompile(`^\s*(#.*[\r\n]+)*(# (newdoc id|sent_id|global\.columns) =|1(-\d+)?(\t[^\t\r\n]+){9}([\r\n]|$))`)
)

// format goes by a file's first lines, since standard input has no name and people save anything as .txt.
// The name only keeps a broken or unsupported file from being read as prose.
func (f file) format() (format, error) {
	start, err := f.Peek(f.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, fmt.Errorf("%s: reading stopped: %w", f.name, err)
	}
	start = bytes.TrimPrefix(start, []byte("\ufeff"))
	switch extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(f.name), ".gz")); {
	case startsJSON.Match(start), extension == ".jsonl", extension == ".ndjson", extension == ".json":
		return jsonLines, nil
	case startsCoNLLU.Match(start), extension == ".conllu":
		return conllu, nil
	case extension == ".csv", extension == ".tsv", extension == ".xml", extension == ".pdf", extension == ".docx", extension == ".xlsx":
		return 0, fmt.Errorf("%s: %s files are not read; use plain text, JSON Lines or CoNLL-U", f.name, extension)
	default:
		return plainText, nil
	}
}
