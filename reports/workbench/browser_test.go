package workbench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"riposte/reports/internal/browsertest"
	"riposte/variants"
)

const (
	share     = `#score [data-metric="a.share"]`
	capBox    = `[id="set-weapons.heavy.cap"]`
	capSlider = `[id="slide-weapons.heavy.cap"]`
)

// page is the workbench as a designer works it, with real keys and clicks.
type page struct{ *browsertest.Tab }

func TestMain(m *testing.M) {
	debug.SetGCPercent(200) // as the command does
	browsertest.Main(m)
	os.RemoveAll(siteFolder)
}

func visit(t testing.TB, site, query string) page {
	t.Helper()
	return open(t, browsertest.Start(t), site, site+"/?"+query)
}

// open goes to an address, and holds the page to making no error and asking nothing beyond its site.
func open(t testing.TB, tab *browsertest.Tab, site, address string) page {
	t.Helper()
	p := page{tab}
	p.Do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(address))
	t.Cleanup(func() {
		for _, err := range p.Errors() {
			if !strings.Contains(err, "status of 409") { // a save that must be asked about
				t.Errorf("error in the page: %s", err)
			}
		}
		for _, asked := range p.Requests() {
			if !strings.HasPrefix(strings.TrimPrefix(asked, "blob:")+"/", site+"/") && !strings.HasPrefix(asked, "data:") {
				t.Errorf("the page fetched %s", asked)
			}
		}
	})
	return p
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)?", selector) }

func text(selector string) string { return element(selector) + ".textContent" }

func says(selector, part string) string {
	return fmt.Sprintf("%s.checkVisibility() && %s.includes(%q)", element(selector), text(selector), part)
}

func (p page) click(selector string) { p.Do(chromedp.Click(chromedp.CSS(selector))) }

func (p page) press(selector, keys string) {
	p.Do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

func (p page) retype(selector, value string) {
	p.Expect(element(selector)+".select()", "undefined")
	p.press(selector, value+kb.Enter)
}

func (p page) reload() { p.load(chromedp.Reload()) }

func (p page) goTo(address string) { p.load(chromedp.Navigate(address)) }

// load waits for the new page itself, since rewriting the address counts as a load too.
func (p page) load(how chromedp.Action[chromedp.Void]) {
	p.eval("window.isOld = true")
	p.Do(how)
	p.Expect("window.isOld ?? document.readyState", "complete")
}

func (p page) settle() { p.Expect("document.body.ariaBusy", "false") }

func (p page) eval(script string) string {
	return browsertest.Run(p.Tab, chromedp.Evaluate[string]("(async () => String(await ("+script+")))()", chromedp.EvalAwaitPromise))
}

// choose clicks the button that has some words, once there is one in sight. The page hears an answer to
// its question only with the next frame, and would take it for the answer to any question asked before then.
func (p page) choose(within, words string) {
	button := fmt.Sprintf("[...document.querySelectorAll(%q)].find((b) => b.checkVisibility() && b.textContent === %q)", within+" button", words)
	p.Expect("Boolean("+button+")", "true")
	p.eval(`new Promise((done) => ((button, question = button.closest("#question")) => {
		button.click();
		question ? question.addEventListener("close", done) : done();
	})(` + button + "))")
}

// copied clicks a button, and returns what it copies.
func (p page) copied(button string) string {
	p.watchClipboard()
	p.click(button)
	p.Expect("window.clipboard !== null", "true")
	return p.eval("window.clipboard")
}

func (p page) watchClipboard() {
	// As Safari does, it refuses a write that begins after the click.
	p.eval(`window.clipboard = null, navigator.clipboard.writeText = () => Promise.reject(), window.prompt = () => {},
		navigator.clipboard.write = async ([item]) => {
			if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
			window.clipboard = await (await item.getType("text/plain")).text();
		}`)
}

// script is an expression for one of the page's modules.
func script(name string) string {
	return fmt.Sprintf(`import(document.querySelector("script[src]").src.replace("main.js", %q))`, name)
}

var editor = script("vendor/codemirror.js") + `.then((kit) => kit.EditorView.findFromDOM(document.querySelector(".cm-editor")))`

// edit selects some text in the editor, and types over it.
func (p page) edit(old, keys string) {
	p.Expect(says("#editor:not([inert]) .cm-content", ""), "true")
	p.eval(fmt.Sprintf(editor+`.then((view) => {
		const anchor = String(view.state.doc).indexOf(%q);
		view.focus();
		view.dispatch({ selection: { anchor, head: anchor + %d }, scrollIntoView: true });
	})`, old, len(old)))
	p.Do(chromedp.KeyEvent(keys))
}

// drop lets go of a file over the page.
func (p page) drop(name, contents string) {
	p.dropFile(fmt.Sprintf("new File([%q], %q)", contents, name))
}

func (p page) dropFile(file string) {
	p.eval(fmt.Sprintf(`((dataTransfer) => {
		dataTransfer.items.add(%s);
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	})(new DataTransfer())`, file))
}

func (p page) download(selector string) {
	p.click("#download-menu summary")
	p.click(selector)
}

// arrived waits for a download.
func arrived(t testing.TB, dir, name string) string {
	t.Helper()
	for end := time.Now().Add(2 * time.Minute); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); len(data) > 0 {
			return string(data)
		}
	}
	t.Fatalf("%s was never downloaded", name)
	return ""
}

// inSight is true of an element whose middle is in the window, and not covered.
func inSight(selector string) string {
	return fmt.Sprintf("((e, r = e.getBoundingClientRect()) => r.right <= innerWidth && e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(document.querySelector(%q))", selector)
}

func TestBrowserChangesTunesAndFollows(t *testing.T) {
	t.Parallel()
	source, _ := variants.Source("roll-over")
	path := save(t, "game.star", string(source))
	p := visit(t, serve(t, path, ""), "")
	p.Expect(text(share), "50.00%")
	p.press(`[id="set-a.weapon"]`, "l")
	p.press(`[id="set-b.weapon"]`, "h")
	p.Expect(text(share), "37.55%")
	p.click("#pin")

	p.retype(capBox, "8")
	p.Expect(text(share), "47.75%")
	p.Expect(text(`#score [data-change="a.share"]`), "+10.20 points")
	p.press(capSlider, kb.ArrowLeft)
	p.Expect(text(share), "54.04%")
	p.Expect(element(".changed "+capBox)+".value", "7")

	// The address alone brings the view back.
	p.Expect(`location.search.includes("cap=7")`, "true")
	p.reload()
	p.Expect(text(share), "54.04%")
	p.Expect(text(`#score [data-change="a.share"]`), "+16.49 points")
	p.Expect(`document.querySelectorAll("figure svg").length`, "9")

	p.retype(capBox, "lots")
	p.Expect(says(`[id="problem-weapons.heavy.cap"]`, "must be a whole number"), "true")
	p.Expect(text(".stale"+share), "54.04%")
	p.click(`[aria-label="Reset weapons.heavy.cap"].undo`)
	p.Expect(text(share), "37.55%")
	p.Expect(element(capBox)+".value", "none")

	p.click("button[data-tab=tune]")
	p.Expect(element("[data-list=search] select")+".value", "weapons.heavy.cap")
	p.click("#tune-start")
	p.click("#apply-best")
	p.Expect(text(share), "47.75%")
	p.Expect(element(capBox)+".value", "8")
	p.Expect(element("#tune-old")+".hidden", "true")

	p.click("button[data-tab=fight]")
	p.click("#another")
	p.Expect(says("#log", "--seed 2"), "true")

	save(t, path, string(source)+"\nbroken(\n1 1)\n")
	p.Expect(says("#mistake", fmt.Sprintf("game.star:%d:", strings.Count(string(source), "\n")+3)), "true")
	p.Expect(text(share), "47.75%")

	// The settings in the address are not in these rules, so they must go first.
	save(t, path, coinRules)
	p.Expect(says("#changes .problem", "weapon"), "true")
	p.Expect(text(".stale"+share), "47.75%")
	p.click("#unpin")
	p.click("#reset")
	p.press(`[id="set-fight.initiative"]`, "a")
	p.Expect(text(share), "66.67%")
	save(t, path, strings.Replace(coinRules, `"odds", 2`, `"odds", 3`, 1))
	p.Expect(text(share), "80.00%")
	p.Expect(element(`[id="set-options.odds"]`)+".value", "3")
	p.Expect(`document.querySelectorAll(".alert:not([hidden])").length`, "0")
	p.Expect("document.activeElement.id", "set-fight.initiative")
}

func TestBrowserEndsADragOnItsLastValue(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy)
	p.settle()
	p.Do(chromedp.ScrollIntoView(chromedp.CSS(capSlider)))
	box := browsertest.Run(p.Tab, chromedp.Evaluate[map[string]float64](element(capSlider)+".getBoundingClientRect().toJSON()"))
	y := box["y"] + box["height"]/2
	p.Do(chromedp.DragAndDropXY(box["right"]-8, y, box["left"], y, 20))
	p.Expect(element(capBox)+".value", "4")
	p.settle()
	p.Expect(text("#command"), "simulate duel roll-over a.weapon=light b.weapon=heavy weapons.heavy.cap=4 --method exact")
	p.Expect(`document.querySelectorAll(".stale").length`, "0")

	p.click("#together")
	p.retype(`[id="set-b.skill"]`, "5")
	p.Expect(element(`[id="set-a.evasion"]`)+".value", "5")
}

func TestBrowserKeepsResultsInViewOnAPhone(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy+"&pin=")
	p.Phone()
	p.settle()
	p.press(capSlider, kb.Home+strings.Repeat(kb.ArrowRight, 4))
	p.Expect(text(share), "47.75%")
	p.Expect("scrollY > 300", "true")
	for _, selector := range []string{share, capSlider} {
		p.Expect(inSight(selector), "true")
	}
	for _, tab := range []string{"plots", "fight", "rules", "settings", "tune"} {
		p.click("button[data-tab=" + tab + "]")
		p.Expect("document.body.dataset.tab", tab)
		p.Expect(`document.querySelectorAll(".shown .stale").length`, "0")
		p.Snap("phone-" + tab)
		p.ExpectNoSidewaysScroll()
	}
	p.click("#tune-start")
	p.Expect(says("#tuning", "47.75%"), "true")
	p.ExpectNoSidewaysScroll()
	p.Expect(inSight("#restore"), "true")

	// Apply is in sight, however many figures a candidate has.
	p.choose("#tune", "Add matchups")
	p.choose("#tune", "Add a target")
	p.eval(`document.querySelector("[data-list=target] .rows > :last-child select").value = "rounds"`)
	p.retype("[data-list=target] .rows > :last-child input", "1..9")
	p.Expect(says("#tuning", "worst:"), "true")
	p.eval(`document.querySelector("#tuning tbody").firstElementChild.scrollIntoView({ block: "center" })`)
	p.Snap("phone-candidates")
	p.Expect(inSight("#tuning td button"), "true")
	p.ExpectNoSidewaysScroll()

	// The settings are where they were left, and the skip link leads from them to the plots.
	p.click("button[data-tab=settings]")
	p.Expect(inSight(capSlider), "true")
	p.press("#settings .skip", kb.Enter)
	p.Expect(says("#plots", "Weapon against weapon"), "true")
	p.Expect("document.activeElement.id", "results")
}
