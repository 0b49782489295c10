package deploy

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// A Dockerfile cannot include another, so this keeps the two in step.
func TestTheImagesDifferOnlyInTheirDevice(t *testing.T) {
	notShared := regexp.MustCompile(`(?m)^(#|ENV EVOKE_DEVICE=cuda ).*\n`)
	steps := func(name string) string {
		content, err := os.ReadFile(testkit.Path(name))
		testkit.Must(t, err)
		return notShared.ReplaceAllString(string(content), "")
	}
	if got, want := steps("Dockerfile.cuda"), strings.Replace(steps("Dockerfile"), "FLAVOUR=cpu", "FLAVOUR=cuda", 1); got != want {
		t.Errorf("Dockerfile.cuda has\n%s\nand should have\n%s", got, want)
	}
}
