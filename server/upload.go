package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
)

const maxFiles = 10_000

// JobInput is the corpus of a job, which may also come as files.
type JobInput struct {
	CorpusFields
	Files      list[upload] `json:"files,omitzero"       minItems:"1" doc:"In place of those three: files of any format that the command line reads."`
	Encoding   string       `json:"encoding,omitzero"    doc:"Of files without a byte-order mark. The default is UTF-8."`
	TextColumn string       `json:"text_column,omitzero" doc:"In files of rows. The default is text."`
}

type upload struct {
	Name    string `json:"name"    minLength:"1" doc:"It is the id of a plain text."`
	Content []byte `json:"content" doc:"Gzipped or not."`
}

// inflated is nil unless the file is gzipped.
func (u upload) inflated() *gzip.Reader {
	reader, _ := gzip.NewReader(bytes.NewReader(u.Content))
	return reader
}

func (in JobInput) read() (c evoke.Corpus, err error) {
	defer func() { c.Uploaded = true }()
	switch {
	case len(in.Files) == 0 && in.Encoding+in.TextColumn != "":
		return c, fault.Invalid("files", "is missing or empty, and encoding and text_column are only for files")
	case len(in.Files) == 0:
		return in.corpus(maxBodyBytes)
	case len(in.Targets)+len(in.Texts)+len(in.Documents) > 0:
		return c, fault.Invalid("files", "cannot be given with targets, texts or documents")
	}
	if err := cmp.Or(in.Files.check("files", maxFiles), checkUploads(in.Files)); err != nil {
		return c, err
	}
	dir, err := os.MkdirTemp("", "evoke-upload-")
	if err != nil {
		return c, err
	}
	defer os.RemoveAll(dir)
	return in.readIn(dir)
}

// checkUploads holds the files to a body's size once they are decompressed.
func checkUploads(files []upload) error {
	room := int64(maxBodyBytes)
	for i, file := range files {
		if file.Name == "" {
			return fault.In("files", i, fault.Invalid("name", "is missing"))
		}
		size := int64(len(file.Content))
		if inflated := file.inflated(); inflated != nil {
			size, _ = io.Copy(io.Discard, io.LimitReader(inflated, room+1)) // the reader will say where it is damaged
		}
		if room -= size; room < 0 {
			return fault.TooLarge("files", "have more than %d bytes in all, once decompressed; evoke induce takes any amount", maxBodyBytes)
		}
	}
	return nil
}

// extensionOf is all of a user's file name that reaches the disk.
var extensionOf = regexp.MustCompile(`(\.\w{1,10}){0,2}$`).FindString

// readIn lends the files to the command line's reader, and puts their own names back in what that says.
func (in JobInput) readIn(dir string) (c evoke.Corpus, err error) {
	var paths []string
	terms := []string{"--encoding", `"encoding"`, "--text-column", `"text_column"`}
	for i, file := range in.Files {
		path := filepath.Join(dir, fmt.Sprint(i, "-", extensionOf(file.Name)))
		if err := os.WriteFile(path, file.Content, 0o600); err != nil {
			return c, err
		}
		paths, terms = append(paths, path), append(terms, path, file.Name)
	}
	asSent := strings.NewReplacer(terms...).Replace

	var entries []corpus.Entry
	for entry, err := range (corpus.Reader{Encoding: in.Encoding, TextColumn: in.TextColumn}).Entries(paths...) {
		if err != nil {
			return c, fault.Invalid("", "%s", asSent(err.Error()))
		}
		if len(entries) == maxInputs {
			return c, fault.TooLarge("files", "have more than %d documents or targets; evoke induce takes any number", maxInputs)
		}
		if id := entry.ID.String(); strings.HasPrefix(id, dir) {
			entry.ID = corpus.NewID(asSent(id))
		}
		entry.Place.File = asSent(entry.Place.File)
		entries = append(entries, entry)
	}
	return evoke.FromEntries(entries)
}
