package inventory

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// SQLite does not notice a damaged value, so each use of one must work or fail, and not panic.
func FuzzStoredValues(f *testing.F) {
	columns := [][2]string{
		{"inventory", "space"},
		{"inventory", "settings"},
		{"history", "before"},
		{"prototypes", "sum"},
		{"prototypes", "count"},
		{"vectors", "vector"},
		{"passages", "text"},
		{"examples", "start"},
		{"examples", "end"},
		{"examples", "prototype"},
		{"examples", "target_id"},
		{"examples", "prepositions"},
	}
	path := filepath.Join(f.TempDir(), "a.evoke")
	inv := create(f, path, sample())
	_, err := inv.Correct(Split{Frame: ref("Arriving")})
	testkit.Must(f, err)
	for i, column := range columns {
		var value []byte
		testkit.Must(f, inv.db.QueryRow(`SELECT `+column[1]+` FROM `+column[0]).Scan(&value))
		f.Add(uint8(i), value)
	}
	testkit.Must(f, inv.Close())
	sound, err := os.ReadFile(path)
	testkit.Must(f, err)

	f.Fuzz(func(t *testing.T, which uint8, value []byte) {
		testkit.Must(t, os.WriteFile(path, sound, 0o600))
		inv, err := Open(path)
		testkit.Must(t, err)
		defer inv.Close()
		column := columns[int(which)%len(columns)]
		_, err = inv.db.Exec(`PRAGMA synchronous = OFF; UPDATE `+column[0]+` SET `+column[1]+` = coalesce(?, x'') WHERE rowid = 1`, value)
		testkit.Must(t, err)

		if a, err := inv.Assigner(nil); err == nil {
			a.Assign("get", along(0, 0))
		}
		_, _ = inv.Show(ref("Getting"), Page{Limit: 20})
		_ = inv.Export(t.Context(), io.Discard, ExportOptions{Format: "csv"})
		_, _ = inv.Undo()
		_, _ = inv.Correct(Move{Example: ref("1"), To: ref("Singing")})
		_, _ = inv.Correct(Split{Frame: ref("Getting")})
	})
}
