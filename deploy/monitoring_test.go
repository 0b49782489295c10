//go:build deploy

package deploy

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

type rule struct{ Record, Expr string }

func (r release) rules(t *testing.T) []rule {
	t.Helper()
	type object struct {
		Spec struct{ Groups []struct{ Rules []rule } }
	}
	return only[object](t, r, "prometheusrules", nil).Spec.Groups[0].Rules
}

func (r release) checkRules(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	write(t, filepath.Join(dir, "rules.json"), []byte(only[struct{ Spec json.RawMessage }](t, r, "prometheusrules", nil).Spec))
	output(t, exec.Command("promtool", "check", "rules", filepath.Join(dir, "rules.json")))
	output(t, exec.Command("promtool", "test", "rules", filepath.Join(dir, "alerts.yaml")))
}

// checkAutoscaler follows its metrics back through the adapter's values to the rules.
func (r release) checkAutoscaler(t *testing.T) {
	t.Helper()
	var adapter struct {
		Rules struct {
			Custom []struct{ Name struct{ Matches, As string } }
		}
	}
	text, err := os.ReadFile("prometheus-adapter.yaml")
	testkit.Must(t, err)
	testkit.Must(t, yaml.Unmarshal(text, &adapter))
	var offered, wanted []string
	naming := adapter.Rules.Custom[0].Name
	for _, rule := range r.rules(t) {
		if rule.Record != "" {
			offered = append(offered, regexp.MustCompile(naming.Matches).ReplaceAllString(rule.Record, naming.As))
		}
	}
	wanted = strings.Fields(string(r.kubectl(t, "get", "hpa", r.name, "--namespace", r.namespace, "--output=jsonpath={.spec.metrics[*].pods.metric.name}")))
	if len(wanted) == 0 || !slices.Equal(offered, wanted) {
		t.Errorf("the adapter offers %v, and the autoscaler wants %v", offered, wanted)
	}
}

// checkMetrics scrapes a server as the ServiceMonitor says, and wants there all that the rules read.
func (r release) checkMetrics(t *testing.T, server container) {
	t.Helper()
	type monitor struct {
		Spec struct {
			Selector  struct{ MatchLabels map[string]string }
			Endpoints []struct{ Port, Path string }
		}
	}
	m := only[monitor](t, r, "servicemonitors", nil).Spec
	s := only[service](t, r, "services", m.Selector.MatchLabels)
	if s.Spec.Ports[0].Name != m.Endpoints[0].Port {
		t.Fatalf("the Service has no port %s", m.Endpoints[0].Port)
	}
	_, scraped := call(server.url(t, s.Spec.Ports[0].TargetPort, m.Endpoints[0].Path), "", "")

	selector, matcher := regexp.MustCompile(`([\w:]+)\{(.*?)\}`), regexp.MustCompile(`(\w+)=~?"(.*?)"`)
	for _, rule := range r.rules(t) {
		for _, series := range selector.FindAllStringSubmatch(rule.Expr, -1) {
			if strings.Contains(series[1], ":") { // recorded by another rule
				continue
			}
			lines := regexp.MustCompile(`(?m)^`+series[1]+`[{ ].*`).FindAllString(scraped, -1)
			for _, label := range matcher.FindAllStringSubmatch(series[2], -1) {
				switch name, value := label[1], label[2]; name {
				case "namespace": // Prometheus adds this and the job, which is the Service's name
				case "job":
					if value != s.Metadata.Name {
						t.Errorf("%s is not of the job %s", series[0], s.Metadata.Name)
					}
				default:
					has := regexp.MustCompile(name + `="(` + value + `)"`).MatchString
					lines = slices.DeleteFunc(lines, func(line string) bool { return !has(line) })
				}
			}
			if len(lines) == 0 {
				t.Errorf("a new server has no series %s", series[0])
			}
		}
	}
}
