//go:build deploy

package deploy

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// These are the fields of Kubernetes' objects that the checks read.
type (
	metadata struct {
		Name        string
		Annotations map[string]string
	}
	pod struct {
		Metadata metadata
		Spec     struct {
			InitContainers, Containers    []container
			Tolerations                   []struct{ Key string }
			TerminationGracePeriodSeconds int
			Volumes                       []volume
		}
	}
	volume struct {
		Name                  string
		PersistentVolumeClaim struct{ ClaimName string }
	}
	container struct {
		Command, Args []string
		WorkingDir    string
		Env           []variable
		Ports         []struct {
			Name          string
			ContainerPort int
		}
		VolumeMounts                                []struct{ Name, MountPath string }
		Resources                                   struct{ Limits map[string]string }
		StartupProbe, ReadinessProbe, LivenessProbe probe
	}
	variable struct {
		Name, Value string
		ValueFrom   struct {
			FieldRef     *struct{ FieldPath string }
			SecretKeyRef *struct{ Name, Key string }
		}
	}
	probe struct{ HTTPGet struct{ Path, Port string } }
)

// url is that of a path on one of the container's named ports.
func (c container) url(t *testing.T, port, path string) string {
	t.Helper()
	for _, p := range c.Ports {
		if p.Name == port {
			return fmt.Sprintf("http://127.0.0.1:%d%s", p.ContainerPort, path)
		}
	}
	t.Fatalf("no port is called %q", port)
	return ""
}

// node stands in for a kubelet. Its containers are plain processes of the evoke on PATH, and its volumes are folders.
type node struct {
	release
	claims string // has a folder for each
}

// command returns the process of a container. A mount's path is replaced by its folder, wherever it starts a word.
func (n node) command(t *testing.T, p pod, c container) *exec.Cmd {
	t.Helper()
	folders := map[string]string{}
	for _, mount := range c.VolumeMounts {
		folder := t.TempDir()
		v := p.Spec.Volumes[slices.IndexFunc(p.Spec.Volumes, func(v volume) bool { return v.Name == mount.Name })]
		if claim := v.PersistentVolumeClaim.ClaimName; claim != "" {
			folder = filepath.Join(n.claims, claim)
		}
		testkit.Must(t, os.MkdirAll(folder, 0o700))
		folders[mount.MountPath] = folder
	}
	variables := map[string]string{}
	resolve := func(text string) string {
		for name, value := range variables {
			text = strings.ReplaceAll(text, "$("+name+")", value)
		}
		return absolutePath.ReplaceAllStringFunc(text, func(word string) string {
			path := strings.TrimLeft(word, `" `)
			return strings.TrimSuffix(word, path) + cmp.Or(folders[path], path)
		})
	}
	for _, v := range c.Env {
		value := resolve(v.Value)
		if from := v.ValueFrom.FieldRef; from != nil {
			_, key, _ := strings.Cut(strings.TrimSuffix(from.FieldPath, "']"), "['")
			value = p.Metadata.Annotations[key] // the Job's index is both a label and an annotation
		}
		if from := v.ValueFrom.SecretKeyRef; from != nil {
			value = string(n.kubectl(t, "get", "secret", from.Name, "--namespace", n.namespace, fmt.Sprintf("--template={{index .data %q | base64decode}}", from.Key)))
		}
		variables[v.Name] = value
	}

	args := slices.Concat(c.Command, c.Args)
	for i := range args {
		args[i] = resolve(args[i])
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = cmp.Or(resolve(c.WorkingDir), t.TempDir())
	// This machine's cache of models stands for that of the image.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "EVOKE_") })
	cmd.Env = append(cmd.Env, "TMPDIR="+folders["/tmp"])
	for name, value := range variables {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	checkVariables(t, cmd)
	return cmd
}

var absolutePath = regexp.MustCompile(`(^|[" ])/\w+`)

// checkVariables fails for one that stands for no flag of the command, since evoke itself would pass over it.
func checkVariables(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	program := slices.Index(cmd.Args, "evoke")
	if program < 0 {
		return
	}
	help := string(output(t, exec.Command("evoke", cmd.Args[program+1], "--help")))
	for _, entry := range cmd.Env {
		name, _, _ := strings.Cut(entry, "=")
		if rest, ours := strings.CutPrefix(name, "EVOKE_"); ours && !strings.Contains(help, " --"+strings.ToLower(strings.ReplaceAll(rest, "_", "-"))+" ") {
			t.Fatalf("evoke %s has no flag for %s", cmd.Args[program+1], name)
		}
	}
}
