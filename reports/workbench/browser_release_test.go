package workbench_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"riposte/reports/internal/browsertest"
)

// sample reads what release 29c2d80 made. Its roll-over game has a note in its rules, a table that
// caps the heavy weapon under the heading Most, light against heavy, and a pin from before the table.
func sample(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/release/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(data))
}

func (p page) expectSampleGame() {
	p.Expect(text(share)+" + "+text(`#score [data-change="a.share"]`), "47.75%+10.20 points")
	p.Expect(says("#tables li", "armoury.csv")+" && "+says("#edit", "rules and the weapons"), "true")
	p.Expect(says("#pinned", "a.weapon=light, b.weapon=heavy"), "true")
	if rules := p.eval(editor + ".then((view) => view.state.doc)"); !strings.Contains(rules, "# my own note") {
		p.Expect(fmt.Sprintf("%q", rules), "the rules with their note")
	}
}

func fillStorage(stored string) string {
	return fmt.Sprintf("Object.entries(%s).forEach(([key, text]) => localStorage.setItem(key, text))", stored)
}

const refusal = `document.querySelector(".noted.error")?.dataset.note.includes("face in (19, 20)")`

func TestSiteOpensWhatTheReleaseLeft(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	first := browsertest.Start(t)
	fill := fillStorage(sample(t, "site-storage.json"))

	// The first visit ends before the database has anything.
	tab := first.Another()
	tab.BeforeScripts(fill + `; window.refusal = "never";` + faultyDatabase)
	open(t, tab, site, site+"/").Expect(text("#kept"), "kept in this browser")
	tab.Close()

	p := open(t, first, site, site+"/")
	p.expectSampleGame()
	p.expectGames("doubles|épée|roll-over|starter")
	p.game("Open", "starter")
	p.Expect(text(share), ">99.99%")
	p.game("Open", "épée")
	p.Expect(says("#mistake", "last rules that worked")+" && "+says(".cm-content", "odds 1:")+" && "+text(share), "66.67%")
	p.game("Open", "doubles")
	p.Expect(refusal+" + "+text("#score"), "true")
	p.edit("== 19 or 20", "> 18")
	p.Expect(text(share), "50.00%")

	// What was deleted stays so, even if a tab of the release stores it again.
	for _, action := range []string{"Delete", "Erase"} {
		p.game(action, "épée")
		p.choose("#question", action)
	}
	p.Expect(rows("#bin-list"), "")
	p.Expect(`Object.keys(localStorage).filter((key) => key.includes(" work "))`, "")
	p.eval(fill)
	p.reload()
	p.expectRules("> 18")
	p.expectGames("doubles|roll-over|starter")

	p.Do(chromedp.Navigate(site + sample(t, "site-link.txt")))
	p.Expect(says("#kept", "when you change it"), "true")
	p.expectSampleGame()
}

func TestBrowserOpensWhatTheReleaseLeft(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := open(t, browsertest.Start(t), site, site+sample(t, "served-link.txt"))
	p.expectSampleGame()
	p.example("starter")
	p.drop("roll-over.riposte", sample(t, "roll-over.riposte"))
	p.expectSampleGame()

	// It kept the edits to a link in the tab's history alone.
	p.Expect("location.hash.length > 100", "true")
	p.eval(fmt.Sprintf(`(history.replaceState({ work: %s, era: 0.5, guest: "From a link." }, ""), history.replaceState = () => {})`,
		sample(t, "roll-over.riposte")))
	p.reload()
	p.Expect(isKept, "true")
	p.expectSampleGame()

	path := save(t, "coin.star", coinRules)
	quoted, _ := json.Marshal(path)
	p = visit(t, serve(t, path, ""), "")
	p.eval(fillStorage(strings.ReplaceAll(sample(t, "served-storage.json"), "PATH", strings.Trim(string(quoted), `"`))))
	p.goTo(p.eval("location.origin"))
	p.Expect(text(share)+" + "+text("#file-state"), "80.00%not saved")
	p.click("#save")
	p.Expect(text("#file-state"), "saved")
	onDisk(t, path, strings.Replace(coinRules, `"odds", 2`, `"odds", 3`, 1))
}

const refusedRules = "stat(\"hp\", 1)\ndef act(me, foe):\n    face = roll(\"d20\")\n    if face == 19 or 20:\n        hurt(foe, 1)\n"

func TestBrowserOpensALinkWhoseRulesAreRefused(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := visit(t, site, "pane=rules")
	p.drop("roll-over.star", refusedRules)
	p.Expect(refusal, "true")
	other := open(t, browsertest.Start(t), site, p.copied("#copy-link"))
	other.Expect(refusal+" + "+text("#score"), "true") // and not the figures of the built-in rules of that name
}
