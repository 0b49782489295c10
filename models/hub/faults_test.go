package hub

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestAFullDiskIsNamedAndTheDownloadGoesOnLater(t *testing.T) {
	f := newFakeHub(t)
	lift := testkit.LimitFileSize(t, 600_000)
	testkit.MustFail(t, f.getWeights(t), "file too large (HF_HUB_CACHE")
	lift()
	testkit.Must(t, f.getWeights(t))
}

func TestAReadOnlyCacheServesWhatItHasAndIsNamedForTheRest(t *testing.T) {
	f := newFakeHub(t)
	testkit.Must(t, f.getWeights(t))
	testkit.MakeReadOnly(t, f.Cache)
	for _, f.refresh = range []bool{false, true} {
		testkit.Must(t, f.getWeights(t))
	}
	_, err := f.get(t, "org/model", "config.json")
	if testkit.MustFail(t, err, "permission denied (HF_HUB_CACHE"); errors.Is(err, fs.ErrNotExist) {
		t.Errorf("it reads as an absent file: %v", err)
	}
}

func TestADamagedFileInTheCacheIsNamedAndReplacedOnlyOnRequest(t *testing.T) {
	for _, size := range []int64{0, 1000, largeFile + 1} {
		f := newFakeHub(t)
		testkit.Must(t, f.getWeights(t))
		testkit.Must(t, os.Truncate(filepath.Join(f.Cache, "models--org--model", "snapshots", commit, "weights.bin"), size))
		if size <= largeFile {
			testkit.MustFail(t, f.getWeights(t), "weights.bin is cut off or damaged")
		}
		f.refresh, f.Offline = true, true
		testkit.MustFail(t, f.getWeights(t), "weights.bin is cut off or damaged")
		f.Offline = false
		testkit.Must(t, f.getWeights(t))
	}
}

func TestAnInterruptedUpdateLeavesTheEarlierCommitInUse(t *testing.T) {
	f := newFakeHub(t)
	testkit.Must(t, f.getWeights(t))
	f.commit = strings.Repeat("b", 40)
	update, err := f.Snapshot(t.Context(), "org/model", "main", true)
	testkit.Must(t, err)
	f.Offline = true
	testkit.Must(t, f.getWeights(t))

	testkit.Must(t, update.Keep())
	if s, err := f.Snapshot(t.Context(), "org/model", "main", false); err != nil || s.Commit != f.commit {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestTheAdviceForADamagedPlainFileHolds(t *testing.T) {
	f := newFakeHub(t)
	testkit.Must(t, f.getWeights(t))
	path := filepath.Join(f.Cache, "models--org--model", "snapshots", commit, "weights.bin")
	testkit.Must(t, errors.Join(os.Remove(path), os.WriteFile(path, weights[:10], 0o600))) // as in a cache that was copied
	if advice := Repair(path); !strings.HasPrefix(advice, "remove it") {
		t.Errorf("got %q", advice)
	}
	testkit.Must(t, os.Remove(path))
	testkit.Must(t, f.getWeights(t))
}
