// Package testkit is what the tests and checks of several packages share.
package testkit

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Path returns a path under the repository's root, which it finds from a test's working directory.
func Path(parts ...string) string {
	root := "."
	for range 8 {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
			break
		}
		root = filepath.Join(root, "..")
	}
	return filepath.Join(root, filepath.Join(parts...))
}

// RuntimeDir is where `make` puts ONNX Runtime.
func RuntimeDir() string { return Path("lib", "evoke") }

// CopyOf returns a folder with a copy of one under testdata, for a test to spoil.
func CopyOf(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	Must(t, os.CopyFS(dir, os.DirFS(Path("testdata", name))))
	return dir
}

// T is the test of package testing or of package rapid.
type T interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

// MustFail ends the test unless there is an error that says want.
func MustFail(t T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one with %q", err, want)
	}
}

// Must ends the test if there is an error.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// RelativeError returns ‖got − want‖ / ‖want‖, or +Inf if the lengths differ or got has a NaN.
func RelativeError(got, want []float32) float64 {
	if len(got) != len(want) {
		return math.Inf(1)
	}
	var difference, size float64
	for i := range want {
		d := float64(got[i] - want[i])
		difference, size = difference+d*d, size+float64(want[i]*want[i])
	}
	if math.IsNaN(difference) {
		return math.Inf(1)
	}
	return math.Sqrt(difference / size)
}
