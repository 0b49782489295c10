// Package models reads BERT, RoBERTa and XLM-R checkpoints as they are published.
package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/models/hub"
)

// The default encoder.
const (
	DefaultID       = "google-bert/bert-base-uncased"
	DefaultRevision = "86b5e0934494bd15c9632b12f734a8a67f723594"
)

// Source is where a checkpoint's files are.
type Source struct {
	Name     string // a hub id, or the last part of a folder's path
	Revision string // a commit; empty for a folder

	// file returns the path of a file, or fs.ErrNotExist.
	file func(name string) (string, error)
	// snapshot is nil for a folder.
	snapshot *hub.Snapshot
}

// IsDefault reports whether this is the default encoder, at its pinned revision.
func (s Source) IsDefault() bool { return s.Revision == DefaultRevision }

// Locate finds a model: a folder, a hub id, or id@revision. With refresh, a branch or tag is looked up
// again even if the cache knows it. ctx also governs the downloads of a later Open.
func Locate(ctx context.Context, model string, client hub.Client, refresh bool) (Source, error) {
	if info, err := os.Stat(model); err == nil && info.IsDir() {
		return folderSource(model)
	}
	id, revision, _ := strings.Cut(cmp.Or(model, DefaultID), "@")
	if id == DefaultID {
		revision = cmp.Or(revision, DefaultRevision)
	}
	snapshot, err := client.Snapshot(ctx, id, cmp.Or(revision, "main"), refresh)
	if err != nil {
		return Source{}, err
	}
	file := func(name string) (string, error) { return snapshot.File(ctx, name) }
	return Source{Name: id, Revision: snapshot.Commit, file: file, snapshot: snapshot}, nil
}

func folderSource(dir string) (Source, error) {
	dir, err := filepath.Abs(dir)
	return Source{Name: filepath.Base(dir), file: func(name string) (string, error) {
		path := filepath.Join(dir, name)
		_, err := os.Stat(path)
		return path, err
	}}, err
}

func (s Source) read(name string) ([]byte, error) {
	path, err := s.file(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (s Source) readJSON(name string, into any) error {
	data, err := s.read(name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into, jsontext.AllowDuplicateNames(true)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// readOptionalJSON leaves into as it is if there is no such file.
func (s Source) readOptionalJSON(name string, into any) error {
	if err := s.readJSON(name, into); !absent(err) {
		return err
	}
	return nil
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) }
