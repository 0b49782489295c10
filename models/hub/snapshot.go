package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

var (
	idPattern     = regexp.MustCompile(`^(\w[\w.-]*/)?\w[\w.-]*$`)
	commitPattern = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

// Snapshot is a model at one commit.
type Snapshot struct {
	ID, Commit string
	client     Client
	refresh    bool
	ref        string // the file of a branch or tag that the cache has yet to point at Commit
}

// Snapshot resolves a revision: a commit, a branch or a tag. It asks the hub only about a branch or tag
// that the cache does not know, or if refresh is set. That also checks every cached file, and replaces a damaged one.
func (c Client) Snapshot(ctx context.Context, id, revision string, refresh bool) (*Snapshot, error) {
	if !idPattern.MatchString(id) || !filepath.IsLocal(revision) {
		return nil, fmt.Errorf("%q is neither a folder nor a hub id such as org/name or org/name@revision", id)
	}
	s := &Snapshot{ID: id, Commit: revision, client: c, refresh: refresh}
	if commitPattern.MatchString(revision) {
		return s, nil
	}
	ref := s.path("refs", revision)
	known, _ := os.ReadFile(ref) // if it cannot be read, the hub is asked
	if commitPattern.Match(known) && (!refresh || c.Offline) {
		s.Commit = string(known)
		return s, nil
	}
	if c.Offline {
		return nil, fmt.Errorf("%s is not in %s, and HF_HUB_OFFLINE is set", id, c.Cache)
	}

	remote, err := c.describe(ctx, s.url("config.json"))
	if err != nil {
		return nil, fmt.Errorf("looking up %s@%s: %w", id, revision, err)
	}
	if !commitPattern.MatchString(remote.commit) {
		return nil, fmt.Errorf("looking up %s@%s: the hub named no commit", id, revision)
	}
	if s.Commit = remote.commit; s.Commit != string(known) {
		s.ref = ref
	}
	return s, nil
}

// Keep points the branch or tag at this commit. It comes once the files are there, so that an
// interrupted update leaves the earlier commit in use.
func (s *Snapshot) Keep() error {
	if s.ref == "" {
		return nil
	}
	return inCache(create(s.ref, s.Commit))
}

// File returns the path of a file in the cache, and fetches it if need be.
// If the model has no such file, the error is fs.ErrNotExist; the cache remembers that too.
func (s *Snapshot) File(ctx context.Context, name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", fmt.Errorf("%q is outside the model", name)
	}
	path, absent := s.path("snapshots", s.Commit, name), s.path(".no_exist", s.Commit, name)
	switch {
	case exists(path):
		if err := checkCached(path, s.refresh); err == nil {
			return path, nil
		} else if !s.refresh || s.client.Offline {
			return "", err
		}
	case exists(absent):
		return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case s.client.Offline:
		return "", fmt.Errorf("%s is not in %s, and HF_HUB_OFFLINE is set: %w", name, s.client.Cache, fs.ErrNotExist)
	}

	remote, err := s.client.describe(ctx, s.url(name))
	// A 404 may also mean no such model. It speaks of this file only once another has been found.
	if errors.Is(err, fs.ErrNotExist) && exists(s.path("snapshots", s.Commit)) {
		_ = create(absent, "") // a read-only cache merely asks again next time
	}
	if err != nil {
		return "", fmt.Errorf("fetching %s: %w", name, err)
	}
	if err := s.fetch(ctx, name, remote, path); err != nil {
		return "", fmt.Errorf("fetching %s: %s", name, inCache(err).Error()) // unwrapped: a local fault must not read as an absent file
	}
	return path, nil
}

// fetch puts the blob in the cache, unless another process does so first, and links path to it.
func (s *Snapshot) fetch(ctx context.Context, name string, remote remoteFile, path string) (err error) {
	blob := s.path("blobs", remote.hash)
	lock := flock.New(filepath.Join(s.client.Cache, ".locks", s.folder(), remote.hash+".lock"), flock.SetPermissions(0o664))
	for _, file := range []string{blob, path, lock.Path()} {
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
	}
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Close()) }()

	if checkBlob(blob, remote.hash) != nil {
		if err := s.client.download(ctx, name, remote, blob); err != nil {
			return err
		}
	}
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	if err := os.Symlink(target, path); err != nil && !exists(path) {
		return err
	}
	return nil
}

// inCache says how to choose another cache, if it was a file of this one that failed.
func inCache(err error) error {
	if _, local := errors.AsType[*fs.PathError](err); local {
		return fmt.Errorf("%w (HF_HUB_CACHE sets where models are kept)", err)
	}
	return err
}

func (s *Snapshot) folder() string { return "models--" + strings.ReplaceAll(s.ID, "/", "--") }

func (s *Snapshot) path(parts ...string) string {
	return filepath.Join(s.client.Cache, s.folder(), filepath.Join(parts...))
}

func (s *Snapshot) url(name string) string {
	return s.client.Endpoint + "/" + s.ID + "/resolve/" + url.PathEscape(s.Commit) + "/" + (&url.URL{Path: name}).EscapedPath()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func create(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
