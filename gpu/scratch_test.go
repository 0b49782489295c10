package gpu

import (
	"os"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestOnlyAFolderThatWasLeftIsRemoved(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var dirs [3]scratch
	for i := range dirs {
		var err error
		dirs[i], err = newScratch()
		testkit.Must(t, err)
		defer dirs[i].Close()
		if i == 1 {
			testkit.Must(t, dirs[i].Close()) // as a kill does
		}
	}
	for i, dir := range dirs {
		if _, err := os.Stat(dir.Name()); (err != nil) != (i == 1) {
			t.Errorf("folder %d: %v", i, err)
		}
	}
}
