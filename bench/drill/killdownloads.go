package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// killDownloads kills evoke fetch again and again, and starts with an empty cache whenever one gets through.
func (d *drill) killDownloads(ctx context.Context, kills int) error {
	hub := httptest.NewServer(http.HandlerFunc(serveTinyModel))
	defer hub.Close()
	c := cache(filepath.Join(d.work, "hub"))
	fetch := func(within time.Duration, offline string) (killed bool, err error) {
		p, err := d.start([]string{"HF_ENDPOINT=" + hub.URL, "HF_HOME=" + d.work, "HF_HUB_CACHE=" + string(c), "HF_TOKEN=", "HF_HUB_OFFLINE=" + offline},
			"fetch", "--model", "drill/tiny")
		if err != nil {
			return false, err
		}
		deadline, cancel := context.WithTimeout(ctx, within)
		defer cancel()
		if err = p.wait(deadline); within < patience && p.wasKilled() {
			return true, context.Cause(ctx)
		}
		return false, err
	}

	var killed, midFile, finished int
	var kept []string
	for within, whole := patience, time.Duration(0); ; {
		start := time.Now()
		wasKilled, err := fetch(within, "0")
		if err == nil {
			kept, err = c.check(kept)
		}
		whole = cmp.Or(whole, time.Since(start))
		switch {
		case err != nil:
		case wasKilled:
			killed, midFile = killed+1, midFile+min(len(c.glob("blobs/*.incomplete")), 1)
		case len(c.glob("blobs/*.*")) > 0:
			err = fmt.Errorf("a fetch that got through left %v", c.glob("blobs/*.*"))
		default:
			_, err = fetch(patience, "1")
			finished, kept, err = finished+1, nil, cmp.Or(err, os.RemoveAll(string(c)))
		}
		if err != nil {
			return fmt.Errorf("after %d kills of a download: %w", killed, err)
		}
		if killed == kills && !wasKilled {
			break
		}
		if within = rand.N(whole / 2); killed == kills {
			within = patience
		}
	}
	d.bar(midFile > 0, "downloads: %d kills, %d of them with a file half there; no file was lost or wrong, and all %d finished caches worked offline", killed, midFile, finished)
	return nil
}

// cache is the folder of a hub's client.
type cache string

func (c cache) glob(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(string(c), "models--*", pattern)) // only a bad pattern fails
	return paths
}

// check returns the models' files, which must be the hub's own and include those that were there before.
func (c cache) check(before []string) (files []string, err error) {
	files = c.glob("snapshots/*/*")
	for _, file := range slices.Concat(before, files) {
		got, gotErr := os.ReadFile(file)
		want, wantErr := os.ReadFile(filepath.Join(tinyModel, filepath.Base(file)))
		if err := errors.Join(gotErr, wantErr); err != nil || !bytes.Equal(got, want) {
			return nil, errors.Join(fmt.Errorf("%s is lost or corrupt", file), err)
		}
	}
	return files, nil
}

// serveTinyModel is a slow hub, on which every model is the tiny one.
func serveTinyModel(w http.ResponseWriter, r *http.Request) {
	content, err := os.ReadFile(filepath.Join(tinyModel, path.Base(r.URL.Path)))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("X-Repo-Commit", strings.Repeat("a", 40))
	w.Header().Set("Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, "", time.Time{}, trickle{bytes.NewReader(content)})
}

type trickle struct{ io.ReadSeeker }

func (t trickle) Read(p []byte) (int, error) {
	time.Sleep(5 * time.Millisecond)
	return t.ReadSeeker.Read(p[:min(len(p), 1024)])
}
