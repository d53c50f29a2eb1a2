package workbench_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"riposte/reports/internal/browsertest"
)

const (
	starter = "rules=starter&pane=rules"
	hpBox   = `[id="set-a.hp"]`
	isKept  = `document.querySelector("#kept").textContent === "kept in this browser"`
)

// rows is the names in a list of games.
func rows(list string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("%s li b")].map((b) => b.textContent).join("|")`, list)
}

// stored waits until the database has been given every change.
func (p page) stored() { p.eval(script("games.js") + ".then((games) => games.sync())") }

func (p page) example(rules string) {
	p.click("#rules-menu summary")
	p.click("[data-rules=" + rules + "]")
	p.Expect(says("#kept", "when you change it")+" && "+text("#rules-name"), rules)
}

// game presses one of a game's buttons in My games.
func (p page) game(action, name string) {
	p.eval(`document.querySelector("#games").open || document.querySelector("#my-games").click()`)
	button := fmt.Sprintf(`[...document.querySelectorAll('#games [id^="%s "]')]
		.find((b) => b.closest("li").querySelector("b").textContent === %q)`, action, name)
	p.Expect(fmt.Sprintf("((b) => (b?.click(), Boolean(b)))(%s)", button), "true")
}

func (p page) expectGames(names string) {
	p.eval(`document.querySelector("#games").open || document.querySelector("#my-games").click()`)
	p.Expect(rows("#game-list"), names)
	p.click("#games-done")
}

// note types a comment at the top of the rules.
func (p page) note(words string) { p.edit("", "#"+words+kb.Enter) }

func (p page) expectRules(has string, lacks ...string) {
	p.Expect(says(".cm-content", has), "true")
	for _, words := range lacks {
		p.Expect(says(".cm-content", words), "false")
	}
}

// set changes a setting, whether or not its box is in sight.
func (p page) set(box, value string) {
	p.Expect(`document.body.classList.contains("unready")`, "false")
	p.eval(fmt.Sprintf(`((box) => (box.value = %q, box.dispatchEvent(new Event("change", { bubbles: true }))))(document.querySelector(%q))`, value, box))
}

func TestBrowserKeepsSeveralGames(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := visit(t, site, starter)
	downloads := p.Downloads()
	p.eval("void (navigator.storage.persist = async () => (window.asked = true))")
	p.note("first")
	p.Expect(isKept+" && window.asked", "true")
	p.example("starter")
	p.note("second")
	p.game("Rename", "starter 2")
	p.retype("#question input", "<b>Dragons</b>")
	p.game("Duplicate", "<b>Dragons</b>")
	p.Expect(rows("#game-list"), "<b>Dragons</b>|<b>Dragons</b> (copy)|starter")
	p.click("#games-done")
	p.note("third")

	p.game("Delete", "starter")
	p.choose("#question", "Cancel")
	p.game("Delete", "<b>Dragons</b> (copy)")
	p.choose("#question", "Delete")
	p.Expect(rows("#game-list"), "<b>Dragons</b>|starter")
	p.Snap("games")
	p.click("#notice button")
	p.expectRules("#third")
	p.game("Open", "<b>Dragons</b>")
	p.expectRules("#second", "#third", "#first")

	// A deleted game outlasts the visit, until it is erased.
	p.game("Delete", "starter")
	p.choose("#question", "Delete")
	p.Expect(rows("#bin-list"), "starter")
	p.reload()
	p.expectRules("#second")
	p.game("Restore", "starter")
	p.game("Open", "starter")
	p.expectRules("#first", "#second")
	p.game("Delete", "<b>Dragons</b>")
	p.choose("#question", "Delete")
	p.game("Erase", "<b>Dragons</b>")
	p.choose("#question", "Erase")
	p.Expect(rows("#bin-list"), "")
	p.click("#games-done")

	// One file has them all, even for a workbench without their rule sets. Opening it again adds none.
	p.example("roll-over")
	p.set(hpBox, "7")
	p.download("#download-menu .download-all")
	all := arrived(t, downloads, "all-games.riposte")
	other := visit(t, serve(t, save(t, "coin.star", coinRules), ""), "pane=rules")
	for _, each := range []page{other, other, p} {
		each.drop("all-games.riposte", all)
		each.Expect(says("#notice", "Games added"), "true")
		each.choose("#notice", "Close")
		each.Expect(rows("#game-list")+`.replace("coin|", "")`, "<b>Dragons</b> (copy)|roll-over|starter")
	}
	other.game("Open", "starter")
	other.expectRules("#first")
	other.game("Open", "roll-over")
	other.Expect(element(hpBox)+".value + "+element(capBox)+".value", "7none")
}

func TestBrowserMakesANewGameOfALinkOrAFile(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := visit(t, site, starter)
	downloads := p.Downloads()
	p.note("sent")
	link := p.copied("#copy-link")
	p.download("#download-work")
	file := arrived(t, downloads, "starter.riposte")
	p.note("mine")

	for range 2 {
		p.goTo("about:blank")
		p.goTo(link)
		p.expectRules("#sent", "#mine")
		p.click("button[data-tab=tune]")
		p.click("button[data-tab=fight]")
		p.Expect(says("#log", "Fight 1")+" && !("+isKept+")", "true")
	}
	p.note("linked")
	p.drop("starter.riposte", file)
	p.expectRules("#sent", "#linked")
	p.set(hpBox, "9")
	for range 2 {
		p.example("armour-class")
		p.drop("starter.star", coinRules)
		p.Expect(text("#rules-name"), "starter 4")
	}
	p.eval(script("files.js") + `.then((files) => files.begin("a/b", "#begun\n"))`)
	p.goTo(site + "/")
	p.expectRules("#begun")
	p.Expect(text("#file-name"), "a b.star")
	p.expectGames("a/b|starter|starter 2|starter 3|starter 4")
	p.game("Open", "starter 3")
	p.Expect(element(hpBox)+".value", "9")
	p.game("Open", "starter 2")
	p.expectRules("#linked", "#mine")
	p.game("Open", "starter")
	p.expectRules("#mine", "#linked")
	p.Expect(text("#changes"), "")
}

// deaf keeps a tab from hearing of the others, as a sleeping one does not.
const deaf = `Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} });
	addEventListener("visibilitychange", (event) => event.stopPropagation(), true)`

func TestBrowserTabsOverwriteNothing(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := visit(t, site, starter)
	p.note("base")
	p.set(`[id="set-b.hp"]`, "5")
	p.stored()
	follower := open(t, p.Another(), site, site+"/")
	tab := p.Another()
	tab.BeforeScripts(deaf)
	older := open(t, tab, site, site+"/")
	older.expectRules("#base")
	follower.expectRules("#base")

	p.set(hpBox, "9")
	p.click("#pin")
	p.note("newer")
	follower.expectRules("#newer")
	follower.Expect(text("#pinned")+`.replace("Pinned: ", "").split(", ").sort()`, "a.hp=9,b.hp=5")
	older.click("button[data-tab=fight]")
	older.set(`[id="set-b.skill"]`, "4")
	const settings = `[...document.querySelectorAll("#changes li")].map((li) => li.firstChild.data).sort()`
	p.Expect(settings, "a.hp=9,b.hp=5,b.skill=4")

	// Nor does Back undo what another tab has set.
	p.eval("new Promise((done) => (addEventListener('popstate', done), history.back()))")
	p.stored()
	p.reload()
	p.expectRules("#newer")
	p.Expect(settings+" + "+text("#pin"), "a.hp=9,b.hp=5,b.skill=4Re-pin")

	older.note("older")
	older.Expect(says("#notice", "Both versions are kept")+" && "+text("#rules-name"), "starter (copy)")
	older.expectRules("#older", "#newer")
	p.expectGames("starter|starter (copy)")
	p.expectRules("#newer", "#older")

	// A game that is deleted elsewhere stays on the page, and can be kept again.
	p.game("Delete", "starter")
	p.choose("#question", "Delete")
	follower.Expect(says("#notice", "deleted elsewhere"), "true")
	follower.note("again")
	p.game("Open", "starter")
	p.expectRules("#again")
}

func TestBrowserUndoAndBackLeaveTypedText(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy+"&pane=rules")
	p.settle()
	p.click("#pin")
	p.drop("armoury.csv", "name,cap\nheavy,8\n")
	p.choose("#question", "weapons")
	p.Expect(text(share), "47.75%")
	p.note("typed")
	p.choose("#notice", "Undo")
	p.Expect(text(share)+" + "+text("#tables"), "37.55%")
	p.expectRules("#typed")

	p.click("#restore")
	p.Expect(says(".cm-content", "#typed"), "false")
	p.choose("#notice", "Undo")
	p.expectRules("#typed")
	p.click("#restore")
	p.note("later")
	p.choose("#notice", "Undo")
	p.Expect(says("#notice", "set aside"), "true")
	p.drop("armoury.csv", "name,cap\nheavy,8\n")
	p.choose("#question", "weapons")
	p.note("last")
	p.eval("history.back()")
	p.Expect(text("#pin")+" + "+text(share), "Pin47.75%")
	p.expectRules("#last#later")
	p.game("Restore", "roll-over, with earlier rules")
	p.game("Open", "roll-over, with earlier rules")
	p.expectRules("#typed")
}

// Writes fail while window.refusal names an error, and never end while it is "never".
const faultyDatabase = `const { put } = IDBObjectStore.prototype;
	IDBObjectStore.prototype.put = function (record) {
		const spin = () => (this.get("").onsuccess = spin);
		if (window.refusal === "never") spin();
		else if (window.refusal === "full" && record.text.length > 1e5) throw new DOMException("", "QuotaExceededError");
		else if (window.refusal === "all") throw new DOMException("", "UnknownError");
		return put.call(this, record);
	}`

func TestBrowserKeepsTheLastKeystrokes(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	first := browsertest.Start(t)
	tab := first.Another()
	tab.BeforeScripts(faultyDatabase)
	p := open(t, tab, site, site+"/?"+starter)
	for _, words := range []string{"new", "kept before"} {
		p.eval(`window.refusal = "never"`)
		p.note(words)
		if words != "new" { // a reload can also overtake the history entry
			p.eval(`history.replaceState(null, ""), history.replaceState = () => {}`)
		}
		p.reload()
		p.expectRules("#" + words)
		p.Expect(isKept, "true")
	}
	p.eval(`window.refusal = "never"`)
	p.note("closed")
	p.Close()
	p = open(t, first, site, site+"/")
	p.expectRules("#closed#kept before#new")
	p.expectGames("starter")
}

func TestBrowserSaysWhenItCannotKeepAndRecovers(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	tab := browsertest.Start(t)
	tab.BeforeScripts(faultyDatabase)
	p := open(t, tab, site, site+"/?"+lightHeavy+"&pane=rules")
	downloads := p.Downloads()
	p.eval(`window.refusal = "all"`)
	p.note("unkept")
	p.Expect(says("#unkept", "not kept")+" && "+text("#kept"), "not kept")
	p.Snap("unkept")
	p.example("starter")
	p.click("#unkept button")
	if !strings.Contains(arrived(t, downloads, "all-games.riposte"), "#unkept") {
		t.Error("the download lacks what could not be kept")
	}
	p.eval(`window.refusal = "full"`)
	p.Expect(element("#unkept")+".hidden", "true")

	// Closing a table that does not fit is enough.
	p.game("Open", "roll-over")
	large := `new File(["name,cap,note\nheavy,8,x\n" + (" ".repeat(999) + "\n").repeat(4e3)], "large.csv")`
	p.dropFile(large)
	p.choose("#question", "weapons")
	p.Expect(says("#unkept", "out of room"), "true")
	p.note("meanwhile")
	p.choose("#tables", "×")
	p.Expect(element("#unkept")+".hidden && "+isKept, "true")

	// It is more than localStorage would hold.
	p.eval(`window.refusal = ""`)
	p.dropFile(large)
	p.choose("#question", "weapons")
	p.Expect(says("#tables li", "large.csv"), "true")
	p.stored()
	later := open(t, p.Another(), site, site+"/")
	later.expectRules("#meanwhile#unkept")
	later.Expect(says("#tables li", "large.csv")+" && "+isKept, "true")
}

func TestBrowserWorksWithNoStorage(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	tab := browsertest.Start(t)
	tab.BeforeScripts(`for (const name of ["indexedDB", "localStorage"]) {
		Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
	}`)
	p := open(t, tab, site, site+"/?"+lightHeavy)
	p.set(capBox, "8")
	p.Expect(says("#unkept", "not letting")+" && "+text(share), "47.75%")
	p.Expect(`!dispatchEvent(new Event("beforeunload", { cancelable: true }))`, "true")
}

func TestSiteKeepsATableDroppedWhileItLoads(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	tab := browsertest.Start(t)
	tab.BeforeScripts(`const engine = new Promise((arrive) => (window.arrive = arrive)), real = fetch;
		window.fetch = async (address) => (await engine, real(address))`)
	p := open(t, tab, site, site+"/")
	p.click("#pin")
	p.drop("armoury.csv", "name,cap\nheavy,8\n")
	p.choose("#question", "weapons")
	p.Expect(says("#tables li", "armoury.csv")+" && "+says("#loading", "Fetching")+" && "+isKept, "true")
	p.reload()
	p.Expect(says("#tables li", "armoury.csv"), "true")
	p.eval("arrive()")
	p.set(`[id="set-a.weapon"]`, "light")
	p.set(`[id="set-b.weapon"]`, "heavy")
	p.Expect(says("#edit", "The weapons have been edited since the pin")+" && "+text(share), "47.75%")
}
