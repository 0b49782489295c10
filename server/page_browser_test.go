package server_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// tab is a page in headless Chromium, worked with the mouse and the keyboard.
type tab struct {
	*testing.T
	ctx       context.Context
	downloads string
	console   chan string
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("the page's test needs chromium or google-chrome on PATH (Debian: apt install chromium)")
	return ""
}

func openTab(t *testing.T) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	downloads := t.TempDir()
	allocator, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)

	p := &tab{t, ctx, downloads, make(chan string, 1000)}
	p.do()
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads})
	testkit.Must(t, err)
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && message.Type != chromedp.ConsoleDebug {
				p.console <- message.Text
			}
		}
	}()
	return p
}

// step runs a part of the test, which must leave nothing in the console but the browser's own notes of the statuses given.
func (p *tab) step(name string, run func(*tab), refusals ...int) {
	passed := p.Run(name, func(t *testing.T) {
		p := &tab{t, p.ctx, p.downloads, p.console}
		run(p)
		const end = "end of the step"
		p.script(`console.log(%s)`, end)
		for message := <-p.console; message != end; message = <-p.console {
			if !slices.ContainsFunc(refusals, func(status int) bool {
				return strings.Contains(message, fmt.Sprint("responded with a status of ", status))
			}) {
				t.Errorf("the console has: %s", message)
			}
		}
		if p.script(`document.querySelector("main img, dialog img, #notices img, #jobs img")?.outerHTML ?? ""`) != "" {
			t.Error("text has become markup")
		}
	})
	if !passed {
		p.FailNow()
	}
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	testkit.Must(p, chromedp.Do(p.ctx, actions...))
}

// script returns the value of some JavaScript as a string. Each argument replaces a %s, as JSON.
func (p *tab) script(format string, args ...any) string {
	p.Helper()
	for i, arg := range args {
		encoded, err := json.Marshal(arg)
		testkit.Must(p, err)
		args[i] = encoded
	}
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+fmt.Sprintf(format, args...)+")"))
	testkit.Must(p, err)
	return value
}

func (p *tab) await(what string, holds func() bool) {
	p.Helper()
	if !testkit.Eventually(holds) {
		p.Fatalf("waited in vain for %s. The page has:\n%s", what, p.script(`location.hash + "\n" + document.body.innerText`))
	}
}

// findElement is JavaScript for the first visible element of a selector that has some text, once nothing is loading.
const findElement = `(document.querySelector("[aria-busy]") ? undefined :
	[...document.querySelectorAll(%s)].find((e) => e.checkVisibility() && e.textContent.includes(%s)))`

func (p *tab) see(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf("%q in %s", text, selector), func() bool { return p.script(findElement, selector, text) != "undefined" })
}

func (p *tab) seeNo(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf("no %q in %s", text, selector), func() bool {
		return p.script(`!document.querySelector("[aria-busy]") && !`+findElement, selector, text) == "true"
	})
}

// click waits until nothing covers the element.
func (p *tab) click(selector, text string) {
	p.Helper()
	var x, y float64
	p.await(fmt.Sprintf("a click on %q in %s", text, selector), func() bool {
		_, err := fmt.Sscan(p.script(`((e) => {
			e?.scrollIntoView({block: "center"});
			const {x, y, width, height} = e?.getClientRects()[0] ?? {};
			return e?.contains(document.elementFromPoint(x + width / 2, y + height / 2)) && [x + width / 2, y + height / 2].join(" ");
		})(`+findElement+`)`, selector, text), &x, &y)
		return err == nil
	})
	p.do(chromedp.MouseClickXY(x, y))
}

// press types keys once nothing is loading.
func (p *tab) press(keys string, modifiers ...chromedp.Modifier) {
	p.Helper()
	p.see("body", "")
	p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// shortcut presses a key once nothing is loading. KeyEvent would also type it, whatever the page has prevented.
func (p *tab) shortcut(key string) {
	p.Helper()
	p.see("body", "")
	_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Text: key})
	testkit.Must(p, err)
}

func (p *tab) search(text string) {
	p.Helper()
	p.shortcut("/")
	p.press(text + kb.Enter)
}

// paste replaces the text of a control.
func (p *tab) paste(selector, text string) {
	p.Helper()
	p.click(selector, "")
	p.script(`(document.activeElement.select(), document.execCommand("insertText", false, %s))`, text)
}

// drop lets go of a file over the drop zone.
func (p *tab) drop(name, content string) {
	p.Helper()
	p.see(".dropzone", "")
	p.script(`((dataTransfer) => {
		dataTransfer.items.add(new File([%s], %s));
		document.querySelector(".dropzone").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
	})(new DataTransfer())`, content, name)
}
