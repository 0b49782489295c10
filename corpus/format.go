package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type format int

const (
	plainText format = iota
	jsonLines
	jsonValues // one or more, over any lines
	table
	conllu
	frameNet
)

// formatOfExtension also lists the files that are taken from a folder.
var formatOfExtension = map[string]format{
	"": plainText, ".txt": plainText, ".text": plainText, ".md": plainText,
	".jsonl": jsonLines, ".ndjson": jsonLines, ".json": jsonValues,
	".csv": table, ".tsv": table, ".tab": table, ".conllu": conllu, ".xml": frameNet,
}

var notRead = []string{".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".xls", ".xlsx", ".ods", ".zip"}

var (
	startsJSONLines = regexp.MustCompile(`^\s*\{[ \t]*"[^"\n]*"[ \t]*:[^\r\n]*(\}\s*[\r\n]|$)`)
	startsJSON      = regexp.MustCompile(`^\s*((\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*")`)
	startsCoNLLU    = regexp.MustCompile(`^\s*(#.*[\r\n]+)*(# (newdoc id|sent_id|global\.columns) =|1(-\d+)?(\t[^\t\r\n]+){9}([\r\n]|$))`)
	startsXML       = regexp.MustCompile(`^\s*<\?xml\s`)
)

func extensionOf(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// format goes by a file's first lines, since standard input has no name and people save anything as .txt.
// The name only keeps a broken or unsupported file from being read as prose.
func (f file) format() (format, error) {
	extension := extensionOf(f.name)
	if slices.Contains(notRead, extension) {
		return 0, fmt.Errorf("%s: %s files are not read; save it as plain text or CSV", f.name, extension)
	}
	start, err := f.Peek(f.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, fmt.Errorf("%s: reading stopped: %w", f.name, err)
	}
	switch start = bytes.TrimPrefix(start, []byte(byteOrderMark)); {
	case startsJSONLines.Match(start):
		return jsonLines, nil
	case startsJSON.Match(start):
		return jsonValues, nil
	case startsCoNLLU.Match(start):
		return conllu, nil
	case startsXML.Match(start):
		return frameNet, nil
	case f.startsTable(string(start)):
		return table, nil
	}
	return formatOfExtension[extension], nil
}
