package server

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"os"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestALoggedErrorLosesWhatItQuotes(t *testing.T) {
	const want = `frame "…" of "…": disk I/O error`
	if got := redacted(fmt.Errorf("frame %q of %q: disk I/O error", `a "private" name\`, "another")).String; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAFullDiskIsNamed(t *testing.T) {
	db, err := sql.Open("sqlite3", ":memory:")
	testkit.Must(t, err)
	defer db.Close()
	_, fullDatabase := db.Exec("PRAGMA max_page_count = 1; CREATE TABLE t (a)")
	for _, err := range []error{os.WriteFile("/dev/full", []byte("a"), 0), fullDatabase} {
		if status, p := explain(fmt.Errorf("writing: %w", err)); status != http.StatusInsufficientStorage || p.Code != "disk_full" {
			t.Errorf("%v gave %d %+v", err, status, p)
		}
	}
}

func TestWritingAVectorAllocatesNothingForEachNumber(t *testing.T) {
	values := make([]float32, 10_000)
	for i := range values {
		values[i] = 1 / float32(i+3)
	}
	for _, format := range []format{asFloats, asBase64, asBase64Float16} {
		if count := testing.AllocsPerRun(5, func() { testkit.Must(t, json.MarshalWrite(io.Discard, vector{values, format})) }); count > 100 {
			t.Errorf("%s takes %g allocations", format, count)
		}
	}
}
