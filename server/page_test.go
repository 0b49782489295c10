package server_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/models"
)

const (
	markup  = `<img src=x onerror=alert(1)>`
	pageKey = "sésame"
)

func TestThePageNeedsNoKeyAndIsLockedDown(t *testing.T) {
	h := startExposed(t, evoke.Options{}, net.IPv4zero, pageKey)
	for path, kind := range map[string]string{"/": "text/html", "/page/main.js": "javascript", "/page/styles/base.css": "text/css"} {
		r := h.send(t.Context(), "GET "+path, "")
		policy := r.header.Get("Content-Security-Policy")
		if r.status != 200 || r.header.Get("X-Content-Type-Options") != "nosniff" ||
			!strings.Contains(r.header.Get("Content-Type"), kind) || !strings.Contains(policy, "default-src 'none'") || !strings.Contains(policy, "frame-ancestors 'none'") {
			t.Errorf("%s: got %d with %v", path, r.status, r.header)
		}
		h.expect(t, "GET "+path, "", 304, "", "If-None-Match", r.header.Get("ETag"))
	}
	for _, path := range []string{"/page/absent.js", "/page/styles", "/page/../page.go"} {
		h.expect(t, "GET "+path, "", 404, "not_found")
	}
}

// The server has a key, and stands behind a proxy that gives it a path prefix.
func TestThePageInABrowser(t *testing.T) {
	findBrowser(t)
	h := startExposed(t, evoke.Options{Model: models.DefaultID}, net.IPv4(127, 0, 0, 1), pageKey)
	testkit.Must(t, os.Remove(h.inventories)) // as after a fresh checkout
	target, err := url.Parse(h.url)
	testkit.Must(t, err)
	proxy := httptest.NewServer(http.StripPrefix("/tools/evoke", httputil.NewSingleHostReverseProxy(target)))
	t.Cleanup(proxy.Close)
	home := proxy.URL + "/tools/evoke/"

	p := openTab(t)
	p.step("key", func(p *tab) { giveKey(p, home) }, 401)
	p.step("analyse", analyseText)
	p.step("curl", func(p *tab) { runCurl(p, home) })
	p.step("bad file", sendBadFile, 400)
	p.step("cancel", func(p *tab) { cancelBuild(p, h) })
	p.step("build", buildFromFiles)
	p.step("rename and reload", renameAndReload, 409)
	p.step("correct", correctFrames)
	p.step("map", exploreMap)
	p.step("export", exportFrames)
	p.step("add, reembed and undo", addAndUndoAll)
	p.step("quick clicks", clickAtOnce)
	p.step("phone", browseOnAPhone)
	p.step("read-only", func(p *tab) { browseReadOnly(p, h) })
	p.step("remove", removeInventory)
}

func giveKey(p *tab, home string) {
	p.do(chromedp.Navigate(home))
	answer := func(question, key string) {
		p.await(question, func() bool { return p.script(`document.querySelector("dialog[open] h2")?.textContent`) == question })
		p.do(chromedp.KeyEvent(key))
	}
	answer("This server needs a key", kb.Escape)
	p.see(".problem", "This server needs its API key")
	p.click("button", "Try again")
	answer("This server needs a key", "wrong"+kb.Enter)
	answer("The server refused that key", pageKey+kb.Enter)
	p.see(".evoked", "Commerce_sell")
}

const awkwardText = "😀 𝒵oë's sign said " + markup + " $(false) \\ `x`.\n\nShe bought a bike since her car had failed."

func analyseText(p *tab) {
	p.paste("textarea", awkwardText)
	p.see(".marked", markup)
	if got := p.script(`[...document.querySelectorAll(".sentence:last-of-type .marked :is(b, i)")].map((e) => e.textContent)`); got != "bought,since,failed" {
		p.Errorf("the marked words are %q", got)
	}
	p.see(".evoked", "Commerce_buy")
	p.see(".probabilities li:first-child", "CAUSE")
	p.see(".probabilities li:last-child", "TIME")
	p.click(".toggle", "Tree")
	p.click(".toggle", "AMR")
	p.do(chromedp.Reload())
	p.see(".tree", "advcl")
	p.see(".relation code", "(V1 :cause|time V2)")
	p.see(".marked", markup)
}

// runCurl gives the command to a shell in which curl prints its arguments and its input.
func runCurl(p *tab, home string) {
	p.click(".toggle", "curl")
	for _, text := range []string{awkwardText, awkwardText + strings.Repeat(" ", 200_000)} {
		p.script(`document.querySelector("textarea").value = %s`, text)
		p.click("button", "Analyse")
		p.see(".curl", "curl")
		command := p.script(`document.querySelector(".curl pre").textContent`)
		shell := exec.CommandContext(p.Context(), "sh")
		shell.Stdin = strings.NewReader(`EVOKE_API_KEY=k; curl() { env printf '%s\0' "$@"; if [ "$6" = @- ]; then cat; fi; }; ` + command + "\n")
		out, err := shell.Output()
		testkit.Must(p, err)
		args := slices.DeleteFunc(strings.Split(string(out), "\x00"), func(arg string) bool { return arg == "" || arg == "@-" })
		var request struct {
			Texts []string `json:"texts"`
		}
		testkit.Must(p, json.Unmarshal([]byte(args[len(args)-1]), &request))
		if !slices.Equal(args[:5], []string{"-sg", home + "v1/analyze", "-H", "Authorization: Bearer k", "-d"}) || !slices.Equal(request.Texts, []string{text}) {
			p.Errorf("curl got %.300q", args)
		}
	}
	if strings.Contains(p.script(`decodeURIComponent(location.href) + document.body.textContent`), pageKey) {
		p.Error("the page shows the key")
	}
}

func sendBadFile(p *tab) {
	p.click("nav a", "Discover")
	p.drop(markup+".jsonl", "{\"text\": \"We sang.\"}\n{\"text\": 1}\n")
	p.click("button", "Build inventory")
	p.see(".problem", markup+".jsonl:2")
	p.click(".files button", "×")
}

func cancelBuild(p *tab, h *harness) {
	h.gate.Lock()
	defer h.gate.Unlock()
	p.drop("long.txt", strings.Repeat("We sang a song. ", 300))
	p.paste("input[name=name]", "long")
	p.click("button", "Build inventory")
	p.see(".job", "Building long")
	p.do(chromedp.Reload())
	p.see(".job", "embedding")
	p.click(".job button", "Cancel")
	p.see(".notice", "Cancelled")
	p.seeNo(".inventories a", "long")
}

func buildFromFiles(p *tab) {
	path := filepath.Join(p.TempDir(), markup+".txt.gz")
	testkit.Must(p, os.WriteFile(path, gzipped(p.T, "\ufeff😀 Zoë bought a bike. He bought a car. We bought bread. They purchased a house. I purchased a lamp.\n\nAnn bought "+markup+" today."), 0o600))
	p.do(chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path}))
	p.drop("more.csv", "id,text\na,She sang a song.\nb,He sang loudly.\nc,The snow melted.\nd,The dog slept.\n")
	p.see(".files li", markup)
	p.paste("input[name=name]", "shop")
	p.click("button", "Build inventory")
	p.see(".inventory-head", "4 frames · 10 examples")
	p.see(".detail h2", "buy/purchase")

	p.click(".line summary", markup)
	p.see(".whole", markup+".txt.gz")
	const verbs = `[...document.querySelectorAll(".line summary .verb")]`
	if got := p.script(`[...new Set(` + verbs + `.map((e) => e.textContent))].sort()`); got != "bought,purchased" {
		p.Errorf("the concordance marks %s", got)
	}
	if got := p.script(`new Set(` + verbs + `.map((e) => e.offsetLeft)).size`); got != "1" {
		p.Errorf("the verbs start at %s places", got)
	}
}

// renameAndReload uses only the keyboard.
func renameAndReload(p *tab) {
	p.search("sing")
	p.see(".detail h2", "sing")
	p.seeNo(".entries a", "buy")
	p.shortcut("r")
	p.press("melt" + kb.Enter)
	p.see("dialog .problem", "already called")
	p.press(strings.Repeat(kb.Backspace, 4) + markup + kb.Enter)
	p.see(".notice", "Renamed sing to "+markup)
	p.do(chromedp.Reload())
	p.see(".detail h2", markup)
	p.see(".entries a[aria-current]", markup)

	p.search(kb.Backspace)
	p.see(".detail h2", "buy/purchase")
	p.shortcut("j")
	p.see(".detail h2", markup)
	p.shortcut("d")
	p.press("A tune")
	p.press(kb.Enter, kb.ModifierCtrl)
	p.see(".definition", "A tune")
	p.see(".entries a:focus", markup) // although the list has been drawn again
	p.press(kb.ArrowDown + kb.Enter)
	p.see(".entries li:nth-child(3) a[aria-current]", "")
	p.script(`history.back()`)
	p.see(".detail h2", markup)
}

func correctFrames(p *tab) {
	confirm := func(notice string) {
		p.click("dialog .primary", "")
		p.see(".notice", notice)
	}
	p.click(".entries a", "buy/purchase")
	p.see(".detail h2", "buy/purchase")
	p.click("button", "Define")
	p.paste("dialog textarea", "Paying for "+markup)
	confirm("Defined buy/purchase")
	p.see(".definition", "Paying for "+markup)

	p.click("button", "Split")
	p.click("dialog .choice", "purchase")
	confirm("Split purchase from buy/purchase")
	p.seeNo(".chip", "purchase")

	p.click("button", "Merge")
	p.see("dialog .choice:first-child", "purchase") // the most like it
	p.click("dialog .choice", "purchase")
	p.paste("dialog input[name=name]", "Buying")
	confirm("Merged buy/purchase, purchase as Buying")

	p.click(".chip", "purchase")
	p.seeNo(".line", "bought")
	p.click("button", "Move purchase")
	p.paste("dialog input[name=name]", "Formal")
	confirm("Moved purchase from Buying to Formal")

	p.click(".line summary", "bread")
	p.click("button", "Move this example")
	p.paste("dialog input[type=search]", "<img")
	p.seeNo("dialog .choice", "Formal")
	p.click("dialog .choice", markup)
	confirm("of buy, to " + markup)
	p.seeNo(".line", "bread")

	p.click(".entries a", "melt")
	p.see(".detail h2", "melt")
	p.click("button", "Delete")
	p.seeNo(".entries a", "melt")
	p.click(".notice button", "Undo")
	p.see(".entries a", "melt")

	p.click("nav a", "Verbs")
	p.see(".detail header", "4 uses in 2 frames")
	p.see(".share", "75%")
	p.see(".share:last-child", "We bought bread")
}

func exploreMap(p *tab) {
	p.click("nav a", "Map")
	p.see("canvas", "")
	for _, name := range []string{"melt", "Formal"} {
		p.search(name)
		p.see(".detail h2", name)
	}
	p.script(`history.back()`)
	p.see(".detail h2", "melt")
	p.click("canvas", "") // in the middle, where the search has put its frame
	p.see(".detail h2", "Formal")

	picture := func() string { return p.script(`document.querySelector("canvas").toDataURL()`) }
	for _, key := range []string{"+", kb.ArrowLeft, "0"} {
		before := picture()
		p.press(key)
		p.await("the map to move", func() bool { return picture() != before })
	}
}

func exportFrames(p *tab) {
	for format, file := range map[string]string{"Examples": "shop.csv", "Lexical units": "shop-units.csv", "Everything": "shop.json"} {
		p.click("button", "Export")
		p.click("dialog .choice", format)
		p.click("dialog button", "Download")
		p.await(file, func() bool {
			content, _ := os.ReadFile(filepath.Join(p.downloads, file))
			return strings.Contains(string(content), "Buying") && strings.Contains(string(content), markup)
		})
		p.seeNo("dialog", "")
	}
}

func addAndUndoAll(p *tab) {
	p.click("nav a", "Manage")
	p.drop("extra.txt", "The volcano erupted.")
	p.click("form button", "Add")
	p.see(".inventory-head", "11 examples")
	p.click("button", "Reembed")
	p.see(".notice", "Reembedded the inventory shop")

	p.click("nav a", "History")
	for _, last := range []string{"Added examples: 1", "Moved example", "Moved purchase", "Merged", "Split", "Defined buy", "Defined <", "Renamed"} {
		p.see(".history li:first-child", last)
		p.press("z", kb.ModifierCtrl)
	}
	p.see(".empty", "No corrections")
	p.see(".inventory-head", "4 frames · 10 examples")
}

// clickAtOnce gives the browser no time between two clicks, as a busy one may not.
func clickAtOnce(p *tab) {
	p.script(`["to-analyse", "to-discover"].forEach((id) => document.getElementById(id).click())`)
	p.see(".inventory-head", "shop")
}

func browseOnAPhone(p *tab) {
	p.do(chromedp.EmulateViewport(390, 800))
	defer p.do(chromedp.EmulateViewport(1280, 900))
	for _, place := range [][2]string{{"nav a", "Analyse"}, {"nav a", "Discover"}, {"nav a", "Manage"}, {"nav a", "Map"}, {"nav a", "Frames"}, {".entries a", "buy"}, {".back", "All frames"}, {".entries a", "melt"}} {
		p.click(place[0], place[1])
		p.see("main", "")
		if width := p.script(`document.documentElement.scrollWidth <= innerWidth || document.documentElement.scrollWidth`); width != "true" {
			p.Errorf("%s is %s pixels wide", place[1], width)
		}
	}
	p.see(".detail h2", "melt")
	p.seeNo(".entries", "")
}

func browseReadOnly(p *tab, h *harness) {
	testkit.Must(p, os.Chmod(h.inventories, 0o500))
	defer func() { testkit.Must(p, os.Chmod(h.inventories, 0o700)) }()
	p.click("h1 a", "Inventories")
	p.see(".card", "The folder of inventories is read-only")
	p.seeNo(".dropzone", "")
	p.click(".inventories a", "framenet")
	p.see(".detail h2", "Self_motion")
	p.see(".concordance", "no sentences")
	p.seeNo("button", "Rename")
	p.click(".badge", "read-only")
	p.see(".card", "It is built in")
}

func removeInventory(p *tab) {
	p.click("h1 a", "Inventories")
	p.click(".inventories a", "shop")
	p.click("nav a", "Manage")
	p.click("button", "Remove this inventory")
	p.click("dialog button", "Remove for good")
	p.see(".inventories a", "framenet")
	p.seeNo(".inventories a", "shop")
}
