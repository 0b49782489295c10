package server_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

type job struct{ ID, State, Result string }

func (h *harness) finish(t *testing.T, route, body string) job {
	t.Helper()
	r := h.send(t.Context(), route, body)
	j := decode[job](t, r, http.StatusAccepted)
	for j.State == "waiting" || j.State == "running" {
		time.Sleep(2 * time.Millisecond)
		j = decode[job](t, h.send(t.Context(), "GET "+r.header.Get("Location"), ""), http.StatusOK)
	}
	return j
}

func (h *harness) expect(t *testing.T, route, body string, status int, want string, headers ...string) {
	t.Helper()
	if r := h.send(t.Context(), route, body, headers...); r.status != status || !strings.Contains(r.body, want) {
		t.Errorf("%s %s: got %d %.600s, want %d with %s", route, body, r.status, r.body, status, want)
	}
}

func use(text, frame string) string {
	return fmt.Sprintf(`{"text":%q,"start":3,"end":6,"lemma":%q,"frame":%q}`, text, text[3:6], frame)
}

var buildLabelled = `{"name":"my verbs","labelled":true,"targets":[` + use("We ran home", "go/on") + "," + use("We ran off", "go/on") + "," + use("We ate it", "Eat") + `]}`

func TestAnInventoryIsBuiltBrowsedCorrectedAndApplied(t *testing.T) {
	h := start(t, evoke.Options{})
	if j := h.finish(t, "POST /v1/inventories", buildLabelled); j.State != "done" {
		t.Fatalf("got %+v", j)
	}
	const mine = "/v1/inventories/my%20verbs"
	assign := `{"inventory":"my verbs","targets":[` + use("We ran home", "") + `]}`
	for _, step := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"GET /v1/inventories", "", 200, `"frames":2,"examples":3,"corrections":0,"read_only":false}],"read_only":false}`},
		{"GET " + mine + "/frames?offset=1&limit=5", "", 200, `{"total":2,"frames":[{"id":2,"name":"Eat","size":1,`},
		{"GET " + mine + "/frames/go%2Fon?limit=1", "", 200, `"start":3,"end":6,"lemma":"ran"`},
		{"GET " + mine + "/frames?sort=name&limit=1", "", 200, `"name":"Eat"`},
		{"GET " + mine + "/frames/1/examples?sort=right&offset=1", "", 200, `{"total":2,"examples":[{"id":2,`},
		{"GET " + mine + "/verbs?offset=1", "", 200, `{"total":2,"verbs":[{"lemma":"ate","count":1,"frames":1}]}`},
		{"GET " + mine + "/verbs/ran", "", 200, `{"lemma":"ran","count":2,"shares":[{"frame":{"id":1,`},
		{"GET " + mine + "/map", "", 200, `{"id":2,"name":"Eat","size":1,"x":`},
		{"POST /v1/assign", assign, 200, `"inventory":"my verbs","results":[{"id":0,"lemma":"ran","frame":"go/on","frame_id":1,`},
		{"POST " + mine + "/rename", `{"frame":1,"name":"<b>"}`, 200, `"description":"renamed go/on to <b>"`},
		{"POST /v1/assign", assign, 200, `"frame":"<b>","frame_id":1,`},
		{"POST " + mine + "/move", `{"example":1,"to":"Eat"}`, 200, `"number":2`},
		{"POST /v1/assign", assign, 200, `"frame":"Eat"`},
		{"POST " + mine + "/delete", `{"frames":["Eat"]}`, 200, "deleted Eat"},
		{"POST /v1/assign", assign, 200, `"frame":null,"frame_id":null,"score":null`},
		{"POST " + mine + "/undo", "", 200, "deleted Eat"},
		{"POST " + mine + "/split", `{"frame":"Eat","lemmas":["ran"]}`, 200, `"frames":[3]`},
		{"POST " + mine + "/define", `{"frame":3,"definition":"=1"}`, 200, "defined ran"},
		{"POST " + mine + "/merge", `{"frames":[1,3]}`, 200, "merged"},
		{"GET " + mine + "/history", "", 200, `"number":5`},
		{"GET " + mine + "/export?format=units-csv", "", 200, ",'=1,"},
		{"GET " + mine + "/export?examples=0", "", 200, `"examples":[]`},

		{"POST /v1/inventories", buildLabelled, 409, "already called"},
		{"POST /v1/inventories", strings.Replace(buildLabelled, "my verbs", "../a", 1), 400, "name: must be"},
		{"POST /v1/inventories", `{"name":"b","labelled":true,"targets":[` + use("We ran", "") + `]}`, 400, "targets[0].frame: is missing"},
		{"POST /v1/inventories", `{"name":"b","texts":["a"],"method":"magic"}`, 400, "method: must be"},
		{"GET /v1/inventories/..%2Fa", "", 400, "inventory: must be"},
		{"GET " + mine + "/frames/9", "", 404, "no frame"},
		{"GET " + mine + "/frames?limit=-1", "", 400, "limit: must be"},
		{"GET " + mine + "/frames?serach=a", "", 400, "not a known parameter"},
		{"GET " + mine + "/export?format=xml", "", 400, "format: must be"},
		{"POST " + mine + "/rename", `{"frame":1,"name":"Eat"}`, 409, "already called"},
		{"POST /v1/inventories/framenet/rename", `{"frame":1,"name":"a"}`, 403, "read-only"},
		{"DELETE /v1/inventories/framenet", "", 403, "read-only"},
		{"GET /v1/jobs/a", "", 404, "job:"},
	} {
		h.expect(t, step.route, step.body, step.status, step.want)
	}

	if j := h.finish(t, "POST "+mine+"/add", `{"targets":[`+use("We sat up", "Sit")+`]}`); j.Result != "added examples: 1; new frames: 1" {
		t.Errorf("got %+v", j)
	}
	if j := h.finish(t, "POST "+mine+"/reembed", ""); j.State != "done" {
		t.Errorf("got %+v", j)
	}
	h.expect(t, "DELETE "+mine, "", 200, "removed")
	h.expect(t, "POST /v1/assign", assign, 404, "none is called")
	if files, _ := os.ReadDir(h.inventories); len(files) > 0 {
		t.Errorf("the folder still has %v", files)
	}
}

func TestAReadOnlyFolderServesAndRefusesChanges(t *testing.T) {
	h := start(t, evoke.Options{})
	h.finish(t, "POST /v1/inventories", `{"name":"a","targets":[`+use("We ran", "")+`]}`)
	testkit.Must(t, os.WriteFile(h.inventories+"/junk.evoke", []byte("not SQLite"), 0o600))
	testkit.Must(t, os.Chmod(h.inventories, 0o500))
	defer func() { testkit.Must(t, os.Chmod(h.inventories, 0o700)) }()

	h.expect(t, "GET /v1/inventories", "", 200, `"read_only":true}],"unreadable":["junk.evoke: is not an inventory"],"why_read_only":"the folder of inventories is read-only: `)
	h.expect(t, "POST /v1/assign", `{"inventory":"a","targets":[`+use("We ran", "")+`]}`, 200, `"frame":"ran"`)
	for route, body := range map[string]string{
		"POST /v1/inventories": buildLabelled, "POST /v1/inventories/a/delete": `{"frames":[1]}`,
		"POST /v1/inventories/a/add": `{"texts":["a"]}`, "POST /v1/inventories/a/reembed": "", "DELETE /v1/inventories/a": "",
	} {
		h.expect(t, route, body, 403, "read-only")
	}
}

func TestJobsCanBeCancelledAndDoNotHoldUpAShutdown(t *testing.T) {
	h := start(t, evoke.Options{})
	h.gate.Lock()
	defer h.gate.Unlock()
	first := decode[job](t, h.send(t.Context(), "POST /v1/inventories", buildLabelled), http.StatusAccepted)
	<-h.ran
	h.expect(t, "GET /v1/jobs/"+first.ID, "", 200, `"state":"running","step":"embedding"`)
	h.expect(t, "POST /v1/inventories", buildLabelled, 409, "is at work")
	for i := range 7 {
		h.expect(t, "POST /v1/inventories", strings.Replace(buildLabelled, "my verbs", fmt.Sprint("n", i), 1), 202, `"state":"waiting"`)
	}
	h.expect(t, "POST /v1/inventories", strings.Replace(buildLabelled, "my verbs", "ninth", 1), 429, "overloaded")
	h.expect(t, "DELETE /v1/jobs/"+first.ID, "", 200, `"state":"cancelled"`)

	h.stop()
	select {
	case <-h.served:
	case <-time.After(10 * time.Second):
		t.Fatal("the server waits for its jobs")
	}
	if files, _ := os.ReadDir(h.inventories); len(files) > 0 {
		t.Errorf("the folder has %v", files)
	}
}

func TestAJobThatIsRefusedLateLeavesNoText(t *testing.T) {
	h := start(t, evoke.Options{})
	var targets []string
	for i := range 40 { // more than a block
		targets = append(targets, use(fmt.Sprint("We ran ", i, strings.Repeat(" ", 1000)), "Go"))
	}
	noWord := `{"text":"We \u200b it","start":3,"end":4,"lemma":"go","frame":"Go"}`
	late := `"targets":[` + strings.Join(targets, ",") + "," + noWord + `]}`
	h.finish(t, "POST /v1/inventories", buildLabelled)
	for route, body := range map[string]string{"": `{"name":"a","labelled":true,` + late, "/my%20verbs/add": "{" + late} {
		j := h.finish(t, "POST /v1/inventories"+route, body)
		if left, _ := os.ReadDir(h.inventories); j.State != "failed" || len(left) != 1 {
			t.Errorf("%q: the job is %s, and left %v", route, j.State, left)
		}
	}
}
