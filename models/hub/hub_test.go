package hub

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

var (
	commit  = strings.Repeat("a", 40)
	weights = bytes.Repeat([]byte("0123456789"), 100_000)
)

// fakeHub serves config.json itself, and redirects weights.bin to a store, as the real one does.
type fakeHub struct {
	Client
	hub       *httptest.Server
	store     http.HandlerFunc
	downloads atomic.Int32
	commit    string // of the branch
	refresh   bool
}

func serveWeights(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(weights))
}

func newFakeHub(t *testing.T) *fakeHub {
	t.Helper()
	f := &fakeHub{store: serveWeights, commit: commit}
	store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.downloads.Add(1)
		f.store(w, r)
	}))
	f.hub = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", f.commit)
		switch {
		case strings.HasPrefix(r.URL.Path, "/org/private/") && r.Header.Get("Authorization") != "Bearer secret":
			w.WriteHeader(http.StatusUnauthorized)
		case path.Base(r.URL.Path) == "config.json":
			w.Header().Set("Etag", `"9e26dfeeb6e641a33dae4961196235bdb965b21b"`) // git's id for these two bytes
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader("{}"))
		case path.Base(r.URL.Path) == "weights.bin":
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(weights)))
			w.Header().Set("X-Linked-Size", strconv.Itoa(len(weights)))
			http.Redirect(w, r, store.URL, http.StatusFound)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(store.Close)
	t.Cleanup(f.hub.Close)
	f.Client = Client{Endpoint: f.hub.URL, Cache: t.TempDir(), Patience: time.Minute}
	return f
}

func (f *fakeHub) get(t *testing.T, id, name string) ([]byte, error) {
	t.Helper()
	snapshot, err := f.Snapshot(t.Context(), id, "main", f.refresh)
	if err != nil {
		return nil, err
	}
	file, err := snapshot.File(t.Context(), name)
	if err != nil {
		return nil, err
	}
	testkit.Must(t, snapshot.Keep())
	return os.ReadFile(file)
}

func (f *fakeHub) getWeights(t *testing.T) error {
	t.Helper()
	got, err := f.get(t, "org/model", "weights.bin")
	if err == nil && !bytes.Equal(got, weights) {
		return errors.New("the file differs")
	}
	return err
}

func TestAfterOneFetchTheHubIsNotNeeded(t *testing.T) {
	f := newFakeHub(t)
	for range 2 {
		testkit.Must(t, f.getWeights(t))
		_, err := f.get(t, "org/model", "config.json")
		testkit.Must(t, err)
		if _, err := f.get(t, "org/model", "modules.json"); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("an absent file gave %v", err)
		}
		f.hub.Close()
	}
	link, err := os.Readlink(filepath.Join(f.Cache, "models--org--model", "snapshots", commit, "weights.bin"))
	if want := fmt.Sprintf("../../blobs/%x", sha256.Sum256(weights)); link != want {
		t.Errorf("not the standard layout: %q, %v", link, err)
	}
	if _, err := f.get(t, "org/model", "other.json"); errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a hub that is out of reach must not make a file absent: %v", err)
	}
}

func TestDownloadResumes(t *testing.T) {
	f := newFakeHub(t)
	f.store = func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") != "" {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		w.Header().Set("Content-Length", strconv.Itoa(len(weights)))
		_, _ = w.Write(weights[:300_000])
	}
	testkit.MustFail(t, f.getWeights(t), "502")

	var progress []int64
	f.Progress = func(_ string, done, _ int64) { progress = append(progress, done) }
	f.store = serveWeights
	testkit.Must(t, f.getWeights(t))
	if progress[0] <= 300_000 || progress[len(progress)-1] != int64(len(weights)) {
		t.Errorf("it did not go on from the first 300000 bytes: %v", progress)
	}
}

func TestCorruptDownloadIsNotKept(t *testing.T) {
	f := newFakeHub(t)
	f.store = func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, len(weights))) }
	testkit.MustFail(t, f.getWeights(t), "corrupt")
	f.store = serveWeights
	testkit.Must(t, f.getWeights(t))
}

func TestSilentStoreTimesOut(t *testing.T) {
	f := newFakeHub(t)
	f.Patience = 500 * time.Millisecond
	f.store = func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	testkit.MustFail(t, f.getWeights(t), "sent nothing")
}

// Each call opens the lock file for itself, so these contend as processes would.
func TestSimultaneousStartsDownloadOnce(t *testing.T) {
	f := newFakeHub(t)
	var starts errgroup.Group
	for range 6 {
		starts.Go(func() error { return f.getWeights(t) })
	}
	testkit.Must(t, starts.Wait())
	if n := f.downloads.Load(); n != 1 {
		t.Errorf("%d downloads", n)
	}
}

func TestRefusals(t *testing.T) {
	f := newFakeHub(t)
	for want, c := range map[string][2]string{
		"HF_TOKEN": {"org/private", "config.json"}, "neither a folder": {"../model", "config.json"}, "outside the model": {"org/model", "../x"},
	} {
		_, err := f.get(t, c[0], c[1])
		testkit.MustFail(t, err, want)
	}
	f.Token = "secret"
	_, err := f.get(t, "org/private", "config.json")
	testkit.Must(t, err)
	f.Offline = true
	testkit.MustFail(t, f.getWeights(t), "HF_HUB_OFFLINE")
}

func TestFromEnvironment(t *testing.T) {
	home := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(home, "token"), []byte("saved\n"), 0o600))
	for _, name := range []string{"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_DOWNLOAD_TIMEOUT"} {
		t.Setenv(name, "")
	}
	t.Setenv("HF_HOME", home)
	t.Setenv("HF_ENDPOINT", "http://127.0.0.1:1/")
	t.Setenv("HF_HUB_OFFLINE", "true")
	if c := FromEnvironment(); c.Cache != filepath.Join(home, "hub") || c.Token != "saved" || c.Endpoint != "http://127.0.0.1:1" || !c.Offline {
		t.Errorf("got %+v", c)
	}
	t.Setenv("HF_HUB_CACHE", "elsewhere")
	if c := FromEnvironment(); c.Cache != "elsewhere" {
		t.Errorf("the cache is %s", c.Cache)
	}
}
