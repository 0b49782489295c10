package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

const asProgram = "EVOKE_TEST_AS_PROGRAM"

// Signals and exit statuses need a process, so the tests' own program can act as evoke.
func init() {
	if os.Getenv(asProgram) != "" {
		main()
		os.Exit(0)
	}
}

// process is `evoke serve` on loopback.
type process struct {
	*exec.Cmd
	url    string
	lines  *bufio.Scanner
	output strings.Builder // so far
}

func startServer(t *testing.T, variables ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), os.Args[0], "serve", "--listen=127.0.0.1:0", "--device=cpu", "--runtime-dir", testkit.RuntimeDir())}
	p.Env = append(append(os.Environ(), asProgram+"=1", "EVOKE_MODEL="+testkit.Path("testdata", "tiny-bert"), "GORACE=atexit_sleep_ms=0"), variables...)
	output, err := p.StdoutPipe()
	testkit.Must(t, err)
	p.Stderr, p.lines = p.Stdout, bufio.NewScanner(output)
	testkit.Must(t, p.Start())
	t.Cleanup(func() {
		_ = p.Wait() // a second time, if the test got that far
		http.DefaultClient.CloseIdleConnections()
	})
	p.url = p.await(t, "starting")
	return p
}

// await reads the log up to a message, and returns its url.
func (p *process) await(t *testing.T, message string) string {
	t.Helper()
	for p.lines.Scan() {
		fmt.Fprintln(&p.output, p.lines.Text())
		var line struct {
			Message string `json:"msg"`
			URL     string `json:"url"`
		}
		if json.Unmarshal(p.lines.Bytes(), &line) == nil && line.Message == message {
			return line.URL
		}
	}
	t.Fatalf("no %q in %s", message, &p.output)
	return ""
}

// end waits for the exit, and returns all that the process wrote.
func (p *process) end(t *testing.T, status int) string {
	t.Helper()
	for p.lines.Scan() {
		fmt.Fprintln(&p.output, p.lines.Text())
	}
	if err := p.Wait(); p.ProcessState.ExitCode() != status {
		t.Fatalf("it ended with %v: %s", err, &p.output)
	}
	return p.output.String()
}

// ask posts a body, if there is one.
func (p *process) ask(t *testing.T, path, body string, status int) string {
	t.Helper()
	method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
	request, err := http.NewRequestWithContext(t.Context(), method, p.url+path, strings.NewReader(body))
	testkit.Must(t, err)
	request.Header.Set("Authorization", "Bearer sesame")
	response, err := http.DefaultClient.Do(request)
	testkit.Must(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		t.Fatalf("%s gave %d %.300s, %v", path, response.StatusCode, content, err)
	}
	return string(content)
}

func TestSIGTERMDrainsAndTheLogNeverHasTheKey(t *testing.T) {
	p := startServer(t, "EVOKE_API_KEY=sesame", "EVOKE_DRAIN_DELAY=3s")
	p.await(t, "serving")
	p.ask(t, "/readyz", "", http.StatusOK)
	testkit.Must(t, p.Process.Signal(syscall.SIGTERM))
	p.await(t, "shutting down")
	p.ask(t, "/readyz", "", http.StatusServiceUnavailable)
	p.ask(t, "/v1/embeddings", `{"input":"sesame"}`, http.StatusOK)
	if log := p.end(t, 0); strings.Contains(log, "sesame") || !strings.Contains(log, `"route":"/v1/embeddings"`) {
		t.Error(log)
	}
}

func TestCtrlCSkipsTheDelay(t *testing.T) {
	p := startServer(t, "EVOKE_DRAIN_DELAY=1h")
	p.await(t, "serving")
	testkit.Must(t, p.Process.Signal(os.Interrupt))
	p.end(t, 0)
}

// fromHub returns the variables that make evoke fetch its model from a mock.
func fromHub(t *testing.T, cache string, hub http.HandlerFunc) []string {
	mock := httptest.NewServer(hub)
	t.Cleanup(mock.Close)
	return []string{"EVOKE_MODEL=a/b@" + strings.Repeat("0", 40), "HF_ENDPOINT=" + mock.URL, "HF_HUB_CACHE=" + cache, "HF_HUB_OFFLINE=", "HF_TOKEN=unused"}
}

func TestDuringADownloadItIsAliveAndUnreadyAndCanBeStopped(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	p := startServer(t, append(fromHub(t, t.TempDir(), silent), "EVOKE_DRAIN_DELAY=1h")...)
	p.ask(t, "/healthz", "", http.StatusOK)
	p.ask(t, "/readyz", "", http.StatusServiceUnavailable)
	p.ask(t, "/v1/embeddings", `{"input":"a"}`, http.StatusServiceUnavailable)
	if metrics := p.ask(t, "/metrics", "", http.StatusOK); !strings.Contains(metrics, "\nevoke_workers 0\n") {
		t.Error(metrics)
	}
	testkit.Must(t, p.Process.Signal(syscall.SIGTERM))
	p.end(t, 0)
}

func TestAFailedDownloadEndsItAndNamesTheCause(t *testing.T) {
	hash, full, blocked := strings.Repeat("1", 40), t.TempDir(), t.TempDir()
	blobs := filepath.Join(full, "models--a--b", "blobs")
	testkit.Must(t, os.MkdirAll(blobs, 0o700))
	testkit.Must(t, os.Symlink("/dev/full", filepath.Join(blobs, hash+".incomplete")))
	testkit.Must(t, os.WriteFile(filepath.Join(blocked, ".locks"), nil, 0o600)) // permissions would not stop root
	for cache, want := range map[string]string{t.TempDir(): "the download is corrupt", full: "no space left on device", blocked: ".locks: not a directory"} {
		p := startServer(t, fromHub(t, cache, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Etag", hash)
			w.WriteHeader(http.StatusPartialContent)
			fmt.Fprint(w, "{}")
		})...)
		if log := p.end(t, 1); !strings.Contains(log, want) {
			t.Errorf("no %q in %s", want, log)
		}
	}
}

func TestMemoryStaysLevelThroughNewTextsAndShapes(t *testing.T) {
	p := startServer(t, "EVOKE_LOG_REQUESTS=false", "EVOKE_QUEUE=1h")
	p.await(t, "serving")
	random := rand.New(rand.NewPCG(1, 2))
	after := func(requests int) float64 {
		for range requests {
			texts := make([]string, 1+random.IntN(16))
			for i := range texts {
				texts[i] = fmt.Sprint(random.Perm(1 + random.IntN(500)))
			}
			body, _ := json.Marshal(map[string]any{"input": texts, "truncate": true})
			p.ask(t, "/v1/embeddings", string(body), http.StatusOK)
		}
		return p.resident(t)
	}
	// These texts have about a million tokens, each with its strings and offsets in the C heap.
	if warm, later := after(100), after(200); later-warm > 40<<20 {
		t.Errorf("it grew from %.0f to %.0f bytes", warm, later)
	}
}

func TestLongTextsLeaveNothingInTheCHeap(t *testing.T) {
	p := startServer(t)
	p.await(t, "serving")
	long := `{"truncate":true,"input":"` + strings.Repeat("a.", 1<<19) + `"}`
	before := p.resident(t)
	p.ask(t, "/v1/embeddings", long, http.StatusOK)
	if after := p.resident(t); after-before > 300<<20 {
		t.Errorf("it grew from %.0f to %.0f bytes", before, after)
	}
}

func (p *process) resident(t *testing.T) float64 {
	t.Helper()
	metric := regexp.MustCompile(`\nprocess_resident_memory_bytes (\S+)`).FindStringSubmatch(p.ask(t, "/metrics", "", http.StatusOK))
	size, err := strconv.ParseFloat(metric[1], 64)
	testkit.Must(t, err)
	return size
}
