package workbench_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"riposte/reports/internal/browsertest"
)

// wanderer works two tabs at random, and remembers what it has typed.
type wanderer struct {
	*rand.Rand
	t             *testing.T
	site, profile string
	browser       *browsertest.Tab
	tabs          [2]page
	links         []string
	typed         []string
	putAway       string // the rules that were on the page at each Delete or Back to pin
}

func (w *wanderer) openTab(i int, address string) {
	tab := w.browser.Another()
	if w.IntN(3) == 0 {
		tab.BeforeScripts(deaf)
	}
	w.tabs[i] = open(w.t, tab, w.site, address)
}

func (w *wanderer) start() {
	w.browser = browsertest.StartOn(w.t, w.profile)
	for i := range w.tabs {
		w.openTab(i, w.site+"/?pane=rules")
	}
}

// withEditor runs a script on the editor's view, in one go, once it has rules.
func (p page) withEditor(script string) string {
	for {
		p.Expect(says("#editor:not([inert]) .cm-content", ""), "true")
		if got := p.eval(editor + `.then((view) => document.querySelector("#editor").inert ? "inert" : (` + script + "))"); got != "inert" {
			return got
		}
	}
}

// travel goes back or forward, unless that would leave the page.
func (p page) travel(by int) {
	p.eval(fmt.Sprintf(`((to) => to?.sameDocument && navigation.traverseTo(to.key).finished.catch(() => {}))(
		navigation.entries()[navigation.currentEntry.index + %d])`, by))
}

func (w *wanderer) typeIn(p page) {
	words := fmt.Sprintf("# note %d.", len(w.typed))
	p.withEditor(fmt.Sprintf(`view.dispatch({ changes: { from: 0, insert: "%s\n" } })`, words))
	w.typed = append(w.typed, words)
}

// clickAny clicks one of the buttons that match, if there is any, and says whether there was.
func (w *wanderer) clickAny(p page, selector string) bool {
	return p.eval(fmt.Sprintf("((all) => (all[%d %% all.length]?.click(), all.length > 0))(document.querySelectorAll(%q))", w.IntN(100), selector)) == "true"
}

func (w *wanderer) inList(p page, selector string, then func()) {
	w.clickAny(p, "#my-games")
	if w.clickAny(p, selector) {
		then()
	}
	w.clickAny(p, "#games-done")
}

func (w *wanderer) actions(i int) map[string]func() {
	p, nothing := w.tabs[i], func() {}
	return map[string]func(){
		"type": func() { w.typeIn(p) },
		"type in both": func() {
			w.typeIn(w.tabs[1-i])
			w.tabs[1-i].stored()
			p.stored()
			id := w.tabs[1-i].eval(script("state.js") + ".then((state) => state.desk.id)")
			w.inList(p, `[id="Open `+id+`"]`, nothing)
			w.typeIn(w.tabs[1-i])
			w.typeIn(p)
		},
		"set": func() { p.set(hpBox, fmt.Sprint(1+w.IntN(5))) },
		"pin": func() { w.clickAny(p, "#pin") },
		"back to pin": func() {
			w.putAway += p.withEditor(`[view.state.doc, document.querySelector("#restore:not([hidden])")?.click()]`)
		},
		"table": func() {
			p.drop("foes.csv", fmt.Sprintf("name,hp\nrat,%d\n", 1+w.IntN(5)))
			p.choose("#question", "fighters")
			w.typeIn(p)
			w.clickAny(p, "#notice button:first-of-type")
		},
		"undo":      func() { w.clickAny(p, "#notice button:first-of-type") },
		"back":      func() { p.travel(-1) },
		"forward":   func() { p.travel(1) },
		"example":   func() { w.clickAny(p, "[data-rules=starter]") },
		"rule file": func() { p.drop("starter.star", coinRules) },
		"game file": func() {
			p.drop("starter.riposte", fmt.Sprintf(`{"query": "rules=starter", "own": {"rules": {"name": "starter.star", "text": %q}}}`, coinRules))
		},
		"link": func() {
			w.links = append(w.links, p.eval(script("link.js")+".then((links) => links.link())"))
			p.Close()
			w.openTab(i, w.links[w.IntN(len(w.links))])
		},
		"open":      func() { w.inList(p, "[id^=Open]", nothing) },
		"duplicate": func() { w.inList(p, "[id^=Duplicate]", nothing) },
		"restore":   func() { w.inList(p, "[id^=Restore]", nothing) },
		"rename":    func() { w.inList(p, "[id^=Rename]", func() { p.retype("#question input", "starter") }) },
		"delete": func() {
			w.tabs[1-i].stored()
			p.reload() // so that even a deaf tab knows what it deletes
			rules := p.withEditor("view.state.doc")
			w.inList(p, "[aria-current] [id^=Delete]", func() {
				w.putAway += rules
				p.choose("#question", "Delete")
				p.Expect(says("#notice", "was deleted"), "true")
			})
		},
		"reload": func() { w.typeIn(p); p.reload() },
		"close":  func() { w.typeIn(p); p.Close(); w.openTab(i, w.site+"/?pane=rules") },
	}
}

// allGames restarts the browser, and downloads every game.
func (w *wanderer) allGames(isRestoring bool) string {
	for _, p := range w.tabs { // a user's Quit lets each page leave first, and Chromium's command does not
		p.Do(chromedp.Navigate("about:blank"))
		p.Expect("location.href", "about:blank")
	}
	w.browser.Close()
	w.start()
	p := w.tabs[0]
	p.withEditor("0")
	w.clickAny(p, "#my-games")
	for isRestoring && w.clickAny(p, "[id^=Restore]") {
	}
	downloads := p.Downloads()
	w.clickAny(p, "#games .download-all")
	defer w.clickAny(p, "#games-done")
	return arrived(w.t, downloads, "all-games.riposte")
}

func TestBrowserLosesNoTypedText(t *testing.T) {
	t.Parallel()
	seed := uint64(1)
	fmt.Sscan(os.Getenv("RIPOSTE_SEED"), &seed)
	w := &wanderer{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, site: serve(t, "starter", ""), profile: t.TempDir()}
	w.start()
	names := slices.Sorted(maps.Keys(w.actions(0)))
	names = append(names, slices.Repeat([]string{"type", "type in both"}, 3)...)
	for _, isLast := range []bool{false, true} {
		w.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for _, name := range names {
			i := w.IntN(2)
			t.Logf("tab %d: %s, after %d notes", i, name, len(w.typed))
			w.tabs[i].withEditor("0")
			w.actions(i)[name]()
		}
		w.typeIn(w.tabs[0])
		all := w.allGames(isLast)
		for _, words := range w.typed {
			if !strings.Contains(all, words) && (isLast || !strings.Contains(w.putAway, words)) {
				t.Fatalf("%q is in no game", words)
			}
		}
	}
}
