//go:build deploy

package deploy

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

const apiKey = "open-sesame-open-sesame"

// checkContainers has the Jobs' pods make an inventory, and the Deployment's serve it.
func checkContainers(t *testing.T, c cluster) {
	output(t, exec.Command("evoke", "fetch"))
	r := c.install(t, "evoke", everyOption, cpuValues, "--set=modelCache=null,server.port="+freePort(t)+",server.metricsPort="+freePort(t))
	r.kubectl(t, "create", "secret", "generic", "evoke", "--namespace", r.namespace, "--from-literal=api-key="+apiKey)
	n := node{r, t.TempDir()}
	n.checkJobs(t)
	n.checkServer(t)
}

func (n node) checkJobs(t *testing.T) {
	text := filepath.Join(n.claims, "text", "two words")
	write(t, filepath.Join(text, "shop.txt"), "She bought a bike. He sold his car.")
	write(t, filepath.Join(text, "walk.txt"), "They walked home, and then ran to the station.")

	induce := n.pods(t, component("induce"), 1)[0]
	gate := start(t, n.command(t, induce, induce.Spec.InitContainers[0]))
	opened := make(chan error, 1)
	go func() { opened <- gate() }()
	shards := n.pods(t, component("embed"), 2)
	for _, p := range shards {
		select {
		case err := <-opened:
			t.Fatalf("induction did not wait for %s: %v", p.Metadata.Name, err)
		default:
			output(t, n.command(t, p, p.Spec.Containers[0]))
		}
	}
	testkit.Await(t, "induction to see the shards", func() bool { return len(opened) > 0 })
	testkit.Must(t, <-opened)
	output(t, n.command(t, induce, induce.Spec.Containers[0]))

	// A pod that runs again must succeed, and leave the user's corrections alone.
	inventory := filepath.Join(n.claims, "inventories", "stories.evoke")
	output(t, exec.Command("evoke", "frames", "move", inventory, "--lemma=buy", "--to=Shopping", "--new"))
	for _, p := range append(shards, induce) {
		output(t, n.command(t, p, p.Spec.Containers[0]))
	}
	testkit.Must(t, os.Chmod(inventory, 0o400))
}

func (n node) checkServer(t *testing.T) {
	p := n.pods(t, component("server"), 1)[0]
	server := p.Spec.Containers[0]
	passes := func(p probe) bool {
		status, _ := call(server.url(t, p.HTTPGet.Port, p.HTTPGet.Path), "", "")
		return status == http.StatusOK
	}
	analyze := func(key string) (int, string) {
		return call(server.url(t, "http", "/v1/analyze"), key, `{"texts": ["She bought a bike."], "inventory": "stories"}`)
	}
	cmd := n.command(t, p, server)
	wait := start(t, cmd)
	testkit.Await(t, "the startup probe", func() bool { return passes(server.StartupProbe) })
	if !passes(server.ReadinessProbe) || !passes(server.LivenessProbe) {
		t.Error("a probe fails after start-up")
	}
	n.checkMetrics(t, server)
	if status, body := analyze(""); status != http.StatusUnauthorized {
		t.Errorf("without the key: %d %s", status, body)
	}
	if _, body := analyze(apiKey); !strings.Contains(body, `"frame":"Shopping"`) {
		t.Errorf("the corrected inventory gave %s", body)
	}

	testkit.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	kill := time.AfterFunc(time.Duration(p.Spec.TerminationGracePeriodSeconds)*time.Second, func() { _ = cmd.Process.Kill() })
	defer kill.Stop()
	testkit.Await(t, "the readiness probe to fail", func() bool { return !passes(server.ReadinessProbe) })
	if status, body := analyze(apiKey); status != http.StatusOK {
		t.Errorf("while it drains: %d %s", status, body)
	}
	testkit.Must(t, wait())
}

// call posts a body, or else gets. With no reply, the status is 0.
func call(url, key, body string) (int, string) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	request.Host = "evoke.containers.svc" // in a cluster, nobody says localhost
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body) // what is cut short fails the caller's check
	return reply.StatusCode, string(text)
}
