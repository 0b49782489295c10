package testkit

import "path/filepath"

// Manual returns the paths of the README and of the pages under docs.
func Manual(t T) []string {
	t.Helper()
	pages, err := filepath.Glob(Path("docs", "*.md"))
	Must(t, err)
	return append(pages, Path("README.md"))
}
