//go:build deploy

package deploy

import (
	"slices"
	"strings"
	"testing"
)

const (
	cpuValues   = "--values=evoke/values-cpu.yaml"
	everyOption = "--values=testdata/everything.yaml"
)

func TestChart(t *testing.T) {
	c := startCluster(t)
	t.Run("gpu", func(t *testing.T) {
		r := c.install(t, "evoke")
		r.checkGPU(t, "server", 2, true)
		r.checkSelectors(t, 2)
	})
	t.Run("cpu", func(t *testing.T) {
		r := c.install(t, strings.Repeat("long-", 10)+"123", cpuValues) // as long as Helm allows
		r.checkGPU(t, "server", 2, false)
		r.checkSelectors(t, 2)
	})
	t.Run("everything", func(t *testing.T) {
		r := c.install(t, "evoke", everyOption)
		r.checkGPU(t, "server", 1, true) // the autoscaler would add the rest
		r.checkGPU(t, "embed", 2, true)
		r.checkGPU(t, "induce", 1, false)
		r.checkSelectors(t, 1)
		r.checkRules(t)
		r.checkAutoscaler(t)
		r.upgrade(t, everyOption, "--set-string=image.tag=2.0") // which a Job that kept its name would refuse
	})
	t.Run("corpus-alone", func(t *testing.T) {
		r := c.install(t, strings.Repeat("long-", 10)+"123", everyOption, "--set=server.enabled=false,corpus.shards=1000,corpus.parallelism=3")
		r.checkGPU(t, "embed", 3, true)
		if others := get[any](t, r, "deployments,services,pdb,hpa,servicemonitors,prometheusrules", nil); len(others) > 0 {
			t.Errorf("a release with no server has %v", others)
		}
	})
	t.Run("containers", func(t *testing.T) { checkContainers(t, c) })
}

func TestMistakenValues(t *testing.T) {
	c := cluster{t.TempDir()}
	for set, want := range map[string]string{
		"server.replica=3":               "replica",
		"server.apiKey=hunter2":          "apiKey",
		"server.inventories=my-claim":    "inventories",
		"server.drainTimeoutSeconds=30s": "drainTimeoutSeconds",
		"server.metricsPort=8080":        "must differ",
		"autoscaling.busyShare=70":       "busyShare",
		"autoscaling.enabled=true":       "needs monitoring.enabled",
		"monitoring.interval=60s":        "interval",
		"corpus.enabled=true":            "a corpus needs paths",
		"corpus.name=../elsewhere":       "corpus/name",
		"corpus.name=framenet":           "corpus/name",
		"corpus.shards=0":                "shards",
	} {
		if message, err := c.command("helm", "template", "./evoke", "--set", set).CombinedOutput(); err == nil || !strings.Contains(string(message), want) {
			t.Errorf("--set %s gave %v, want an error with %q: %.300s", set, err, want, message)
		}
	}
}

func (r release) checkGPU(t *testing.T, name string, pods int, want bool) {
	t.Helper()
	const gpu = "nvidia.com/gpu"
	for _, p := range r.pods(t, component(name), pods) {
		takes := p.Spec.Containers[0].Resources.Limits[gpu] == "1"
		tolerates := slices.Contains(p.Spec.Tolerations, struct{ Key string }{gpu})
		uses := slices.ContainsFunc(p.Spec.Containers[0].Env, func(v variable) bool { return v.Name == "EVOKE_DEVICE" && v.Value == "cuda" })
		if takes != want || tolerates != want || uses != want {
			t.Errorf("%s takes a GPU: %v, tolerates its node: %v, uses it: %v; want %v", p.Metadata.Name, takes, tolerates, uses, want)
		}
	}
}

type service struct {
	Metadata metadata
	Spec     struct {
		Selector map[string]string
		Ports    []struct{ Name, TargetPort string }
	}
}

// checkSelectors wants the Services and the budget to find the servers, and no pod of a Job.
func (r release) checkSelectors(t *testing.T, servers int) {
	t.Helper()
	type budget struct {
		Spec struct {
			Selector struct{ MatchLabels map[string]string }
		}
	}
	r.pods(t, only[budget](t, r, "pdb", nil).Spec.Selector.MatchLabels, servers)
	for _, name := range []string{"server", "metrics"} {
		s := only[service](t, r, "services", component(name)).Spec
		for _, p := range r.pods(t, s.Selector, servers) {
			p.Spec.Containers[0].url(t, s.Ports[0].TargetPort, "")
		}
	}
}
