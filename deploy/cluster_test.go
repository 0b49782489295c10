//go:build deploy

// Package deploy checks the Helm chart. `make deploy-check` gets the programs that it needs, and runs it.
package deploy

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// Its module has the definitions of ServiceMonitor and PrometheusRule.
const prometheusOperator = "github.com/prometheus-operator/prometheus-operator@v0.85.0"

// cluster is a control plane on loopback. It has no nodes, so its pods are made but never started.
type cluster struct{ dir string }

func startCluster(t *testing.T) cluster {
	c := cluster{t.TempDir()}
	store, peer, port := "http://127.0.0.1:"+freePort(t), "http://127.0.0.1:"+freePort(t), freePort(t)
	token := rand.Text()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	testkit.Must(t, err)
	write(t, filepath.Join(c.dir, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
	write(t, filepath.Join(c.dir, "tokens.csv"), token+",admin,admin,system:masters\n")

	c.kubectl(t, "config", "set-cluster", "check", "--server=https://127.0.0.1:"+port, "--certificate-authority="+filepath.Join(c.dir, "apiserver.crt"))
	c.kubectl(t, "config", "set-credentials", "admin", "--token="+token)
	c.kubectl(t, "config", "set-context", "check", "--cluster=check", "--user=admin")
	c.kubectl(t, "config", "use-context", "check")

	daemon := func(name string, args ...string) {
		cmd := c.command(name, args...)
		cmd.Dir = c.dir
		start(t, cmd)
	}
	daemon("etcd", "--listen-client-urls="+store, "--advertise-client-urls="+store,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	daemon("kube-apiserver", "--etcd-servers="+store, "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port,
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24", "--cert-dir=.", "--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-account-issuer=check", "--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem")
	testkit.Await(t, "the API server", func() bool { return c.command("kubectl", "get", "--raw=/readyz").Run() == nil })
	daemon("kube-controller-manager", "--kubeconfig=kubeconfig", "--secure-port=0", "--leader-elect=false",
		"--controllers=deployment,replicaset,job,disruption,serviceaccount")

	download := exec.Command("go", "mod", "download", "-json", prometheusOperator)
	download.Dir = c.dir // outside our own module
	var module struct{ Dir string }
	testkit.Must(t, json.Unmarshal(output(t, download), &module))
	for _, kind := range []string{"servicemonitors", "prometheusrules"} {
		c.kubectl(t, "create", "--filename", filepath.Join(module.Dir, "example/prometheus-operator-crd/monitoring.coreos.com_"+kind+".yaml"))
	}
	c.kubectl(t, "create", "--filename=testdata/cluster.yaml")
	testkit.Await(t, "the definitions", func() bool { return c.command("kubectl", "get", "servicemonitors,prometheusrules").Run() == nil })
	return c
}

// command returns one that can know of no other cluster, since it inherits only PATH.
func (c cluster) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.dir, "KUBECONFIG=" + filepath.Join(c.dir, "kubeconfig")}
	return cmd
}

func (c cluster) kubectl(t *testing.T, args ...string) []byte {
	t.Helper()
	return output(t, c.command("kubectl", append(args, "--warnings-as-errors")...))
}

// release is an installation of the chart, in a namespace of its own.
type release struct {
	cluster
	namespace, name string
}

// install holds the release to the strictest of the Pod Security Standards.
func (c cluster) install(t *testing.T, name string, values ...string) release {
	t.Helper()
	r := release{c, strings.ToLower(filepath.Base(t.Name())), name}
	c.kubectl(t, "create", "namespace", r.namespace)
	c.kubectl(t, "label", "namespace", r.namespace, "pod-security.kubernetes.io/enforce=restricted")
	r.upgrade(t, values...)
	return r
}

func (r release) upgrade(t *testing.T, values ...string) {
	t.Helper()
	output(t, r.command("helm", append([]string{"lint", "--strict", "evoke"}, values...)...))
	helm := func(args ...string) []byte {
		return output(t, r.command("helm", append(args, "--namespace", r.namespace)...))
	}
	helm(append([]string{"upgrade", "--install", r.name, "./evoke"}, values...)...)
	// Helm may let an unknown field pass.
	strict := r.command("kubectl", "apply", "--server-side", "--force-conflicts", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename=-", "--namespace", r.namespace)
	strict.Stdin = bytes.NewReader(helm("get", "manifest", r.name))
	output(t, strict)
}

// get returns the objects of a kind that have these labels.
func get[T any](t *testing.T, r release, kind string, labels map[string]string) []T {
	t.Helper()
	var selector []string
	for name, value := range labels {
		selector = append(selector, name+"="+value)
	}
	var list struct{ Items []T }
	testkit.Must(t, json.Unmarshal(r.kubectl(t, "get", kind, "--namespace", r.namespace, "--selector", strings.Join(selector, ","), "--output=json"), &list))
	return list.Items
}

// only returns the one object of a kind that has these labels.
func only[T any](t *testing.T, r release, kind string, labels map[string]string) T {
	t.Helper()
	objects := get[T](t, r, kind, labels)
	if len(objects) != 1 {
		t.Fatalf("%d of %s have the labels %v, want 1", len(objects), kind, labels)
	}
	return objects[0]
}

func component(name string) map[string]string {
	return map[string]string{"app.kubernetes.io/component": name}
}

// pods waits until the controllers have made n, and admission has let them in.
func (r release) pods(t *testing.T, labels map[string]string, n int) (pods []pod) {
	t.Helper()
	testkit.Await(t, fmt.Sprint(n, " pods with ", labels), func() bool {
		pods = get[pod](t, r, "pods", labels)
		return len(pods) == n
	})
	return pods
}
