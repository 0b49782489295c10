// Package docs is the manual. Its test keeps the pages' links whole.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

var (
	fenced   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan = regexp.MustCompile("`[^`\n]*`")
	link     = regexp.MustCompile(`(?:\]\(|(?:src|srcset|href)=")([^\s)"]+)`)
	heading  = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	noAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func prose(t *testing.T, page string) string {
	t.Helper()
	content, err := os.ReadFile(page)
	testkit.Must(t, err)
	return fenced.ReplaceAllString(string(content), "")
}

// anchors spells a page's headings as GitHub does.
func anchors(t *testing.T, page string) (all []string) {
	t.Helper()
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		all = append(all, strings.ReplaceAll(noAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestRelativeLinksResolve(t *testing.T) {
	checked := 0
	for _, page := range testkit.Manual(t) {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, page), ""), -1) {
			path, anchor, _ := strings.Cut(match[1], "#")
			if strings.Contains(path, ":") {
				continue
			}
			checked++
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
	if checked == 0 {
		t.Error("no link was found")
	}
}
