package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/bench/load"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestBenchDrivesAServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if time.Sleep(2 * time.Millisecond); !strings.HasPrefix(string(body), `{"input":["We ran `) || r.Header.Get("Authorization") != "Bearer key" {
			http.Error(w, "who is it?", http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, "We ran %d miles. ", i)
	}
	plot := filepath.Join(t.TempDir(), "a.svg")
	args := []string{"bench", server.URL + "/v1/embeddings", "-", "--clients=1", "--window=200ms", "--max-windows=3", "--format=json", "--plot", plot}

	_, _, err := run(t, text.String(), args...)
	testkit.MustFail(t, err, `status 401: "who is it?`)
	args = append(args, "--header", "Authorization: Bearer key")
	_, _, err = run(t, "We ran home.", args...)
	testkit.MustFail(t, err, "none is sent twice")

	out, table, err := run(t, text.String(), args...)
	var report load.Report
	testkit.Must(t, err)
	testkit.Must(t, json.Unmarshal([]byte(out), &report))
	if svg, _ := os.ReadFile(plot); report.Measurements[0].P50 < 2 || !strings.Contains(table, "\n1 at once ") || !strings.HasPrefix(string(svg), "<svg") {
		t.Errorf("got %s\n%s", out, table)
	}
}
