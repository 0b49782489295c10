package hub

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// Whatever the hub says, a file that reaches the cache has the checksum that was promised.
func FuzzReplies(f *testing.F) {
	f.Add(commit, `W/"9e26dfeeb6e641a33dae4961196235bdb965b21b"`, "2", uint16(http.StatusOK), []byte("{}"))
	f.Add(commit, fmt.Sprintf("%x", sha256.Sum256([]byte("abab"))), "4", uint16(http.StatusPartialContent), []byte("ab"))
	var reply atomic.Pointer[http.HandlerFunc]
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*reply.Load())(w, r) }))
	defer hub.Close()

	f.Fuzz(func(t *testing.T, commit, etag, size string, status uint16, body []byte) {
		var requests atomic.Int32
		reply.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("X-Repo-Commit", commit)
			w.Header().Set("Etag", etag)
			w.Header().Set("X-Linked-Size", size)
			if requests.Add(1) > 6 { // a hub that gives a little each time is rightly asked again and again
				w.WriteHeader(http.StatusBadGateway)
			} else if r.Method == http.MethodGet {
				w.WriteHeader(min(max(int(status), 200), 599))
				_, _ = w.Write(body)
			}
		})))
		snapshot, err := Client{Endpoint: hub.URL, Cache: t.TempDir(), Patience: time.Minute}.Snapshot(t.Context(), "org/model", "main", false)
		if err != nil {
			return
		}
		path, err := snapshot.File(t.Context(), "config.json")
		if err != nil {
			return
		}
		got, err := os.ReadFile(path)
		testkit.Must(t, err)
		large, small := sha256.Sum256(got), sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(got), got))
		if !strings.Contains(etag, fmt.Sprintf("%x", large)) && !strings.Contains(etag, fmt.Sprintf("%x", small)) {
			t.Errorf("kept %q for %q", got, etag)
		}
	})
}
