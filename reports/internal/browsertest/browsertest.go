// Package browsertest drives a real Chromium, for tests of pages.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take. It only ends a test that is stuck.
const patience = 3 * time.Minute

// Tab is one page. Whatever fails in it fails the test.
type Tab struct {
	t   testing.TB
	ctx context.Context
	// Close closes the tab. The one that Start gave takes its profile with it.
	Close func()

	mutex            sync.Mutex
	requests, errors []string
}

// Start opens a tab, with a profile of its own, for as long as the test. It skips
// the test under -short or without Chromium, but RIPOSTE_NEED_BROWSER makes the latter a failure.
func Start(t testing.TB) *Tab {
	t.Helper()
	return openTab(t, browserFor(t), chromedp.WithNewBrowserContext())
}

func browserFor(t testing.TB) context.Context {
	t.Helper()
	if !shared.isWanted {
		ctx, stop := launch(t)
		t.Cleanup(stop)
		return ctx
	}
	shared.Lock()
	defer shared.Unlock()
	if shared.ctx == nil {
		shared.ctx, shared.stop = launch(t)
	}
	return shared.ctx
}

// shared is the one browser of a package whose TestMain calls Main.
var shared struct {
	sync.Mutex
	isWanted bool
	ctx      context.Context
	stop     func()
}

// Main runs a package's tests with one browser among them.
func Main(m *testing.M) {
	shared.isWanted = true
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

// StartOn starts a browser of its own on the profile in a folder, which outlasts
// it. It returns an empty tab to open others from, whose Close quits as a user would.
func StartOn(t testing.TB, profile string) *Tab {
	t.Helper()
	ctx, stop := launch(t, chromedp.UserDataDir(profile))
	quit := sync.OnceFunc(func() {
		chromedp.Cancel(ctx) // what it fails to close, stop kills
		stop()
	})
	t.Cleanup(quit)
	return &Tab{t: t, ctx: ctx, Close: quit}
}

func launch(t testing.TB, more ...chromedp.ExecAllocatorOption) (context.Context, func()) {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests are skipped under -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(find(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
		chromedp.StartTimeout(patience))
	if _, isBenchmark := t.(*testing.B); !isBenchmark {
		// Only the hottest code is optimised: a test is too short to win back the cost of the rest.
		options = append(options, chromedp.Flag("js-flags", "--wasm-tiering-budget=2000000000 --wasm-lazy-validation --no-maglev"))
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	ctx, closeFirst := chromedp.NewContext(ctx)
	stop := func() {
		closeFirst()
		stopBrowser()
	}
	if err := chromedp.Do(ctx); err != nil {
		stop()
		t.Fatalf("starting Chromium: %v", err)
	}
	return ctx, stop
}

func openTab(t testing.TB, browser context.Context, profile chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, profile)
	t.Cleanup(closeTab)
	tab := &Tab{t: t, ctx: ctx, Close: closeTab}
	if err := chromedp.Listen(ctx, tab.hear); err != nil {
		t.Fatalf("opening a tab: %v", err)
	}
	return tab
}

// Another opens a second tab with the same profile.
func (tab *Tab) Another() *Tab {
	tab.t.Helper()
	return openTab(tab.t, tab.ctx, chromedp.WithExistingBrowserContext(chromedp.FromContext(tab.ctx).BrowserContextID))
}

// Downloads returns a folder that the profile's downloads go to from now on.
func (tab *Tab) Downloads() string {
	tab.t.Helper()
	dir := tab.t.TempDir()
	_, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(tab.ctx).BrowserContextID,
	})
	if err != nil {
		tab.t.Fatal(err)
	}
	return dir
}

// BeforeScripts runs a script ahead of the page's own, in every page that the tab loads from now on.
func (tab *Tab) BeforeScripts(source string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Snap saves a picture of the window, to be looked at, if RIPOSTE_PICTURES names a folder.
func (tab *Tab) Snap(name string) {
	tab.t.Helper()
	if dir := os.Getenv("RIPOSTE_PICTURES"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), Run(tab, chromedp.CaptureScreenshot()), 0o644); err != nil {
			tab.t.Fatal(err)
		}
	}
}

func find(t testing.TB) string {
	t.Helper()
	// The shell has the same engine, without the browser's own windows and services.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("RIPOSTE_NEED_BROWSER") != "" {
		t.Fatal("there is no Chromium on PATH, and RIPOSTE_NEED_BROWSER is set")
	}
	t.Skip("there is no Chromium on PATH, so browser tests are skipped")
	return ""
}

func (tab *Tab) hear(event any) {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		tab.requests = append(tab.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		tab.errors = append(tab.errors, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			tab.errors = append(tab.errors, e.Entry.Text)
		}
	}
}

// Requests lists every address that the page has asked for.
func (tab *Tab) Requests() []string {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	return slices.Clone(tab.requests)
}

// Errors lists uncaught exceptions, failed loads and what the page's policy blocked.
func (tab *Tab) Errors() []string {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	return slices.Clone(tab.errors)
}

// Run performs an action and returns its result.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%v; errors in the page: %q", err, tab.Errors())
	}
	return result
}

// Do performs actions in order.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(actions...))
}

// Expect waits until a JavaScript expression, as a string, has some value.
func (tab *Tab) Expect(expression, want string) {
	tab.t.Helper()
	// Each look takes time from what it waits for, so the longer the wait, the rarer they are.
	for start := time.Now(); ; time.Sleep(min(10*time.Millisecond+time.Since(start)/20, 100*time.Millisecond)) {
		ctx, cancel := context.WithTimeout(tab.ctx, patience)
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
		cancel()
		if err != nil && !strings.Contains(err.Error(), "(-32000)") { // which it gives between two pages
			tab.t.Fatalf("%s: %v; errors in the page: %q", expression, err, tab.Errors())
		}
		if err == nil && got == want {
			return
		}
		if time.Since(start) > patience {
			tab.Snap("failure")
			tab.t.Fatalf("%s is %q, want %q; errors in the page: %q", expression, got, want, tab.Errors())
		}
	}
}

// Phone makes the window as narrow as a small phone's.
func (tab *Tab) Phone() {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(320, 640))
}

// ExpectNoSidewaysScroll checks that the page fits the window's width.
func (tab *Tab) ExpectNoSidewaysScroll() {
	tab.t.Helper()
	tab.Expect("document.documentElement.scrollWidth - document.documentElement.clientWidth", "0")
}

// Paper styles the page as it would be printed.
func (tab *Tab) Paper() {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}); err != nil {
		tab.t.Fatal(err)
	}
}
