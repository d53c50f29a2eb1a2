package workbench_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"riposte/variants"
)

func onDisk(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Fatalf("the file holds %q, want %q. %v", got, want, err)
	}
}

// With a going first, its share is p/(1-(1-p)^2): 57.14% at odds of 1 in 4, 66.67% at 2 and 80% at 3.
func TestBrowserEditsPinsAndSaves(t *testing.T) {
	t.Parallel()
	path := save(t, "coin.star", coinRules)
	site := serve(t, path, "")
	p := visit(t, site, "fight.initiative=a&pane=rules")
	p.Expect(text(share), "66.67%")
	p.Expect(text(".cm-content .rule-word"), "stat")
	p.Expect("getComputedStyle(document.querySelector('.cm-scroller')).display", "flex") // the page's policy lets its styles in
	p.click("#pin")

	p.edit(`2)`, "3)")
	p.Expect(text(share), "80.00%")
	p.Expect(text(`#score [data-change="a.share"]`), "+13.33 points")
	p.Expect(says("#edit", "The rules have been edited since the pin"), "true")
	onDisk(t, path, coinRules)

	// Rule words and the file's own names are offered, and a mistake is written under its line.
	p.edit("hurt", "hur")
	p.Expect(says(".cm-tooltip-autocomplete", "hurt(foe, amount)"), "true")
	p.Do(chromedp.KeyEvent("t"))
	p.edit("odds:", "od")
	p.Expect(says(".cm-tooltip-autocomplete", "oddsoption"), "true")
	p.Do(chromedp.KeyEvent(":"))
	p.Expect(text(".noted.error"), `    if roll("d4") <= options.od:`)
	p.Snap("editor-mistake")

	// The draft, its last good version and the pin all outlast a reload.
	p.edit("od:", "odds:")
	p.Expect(text(share+":not(.stale *)"), "80.00%")
	p.edit("odds:", "odds 1:")
	p.Expect(says("#mistake", "last rules that worked"), "true")
	p.Expect(text(".noted.error"), `    if roll("d4") <= options.odds 1:`)
	p.reload()
	p.Expect(says(".cm-content", "options.odds 1:"), "true")
	p.Expect(text(`#score [data-change="a.share"]`), "+13.33 points")
	p.edit("odds 1:", "odds:")
	p.Expect(`document.querySelectorAll(".alert:not([hidden]), .noted.error").length`, "0")

	p.edit("hurt(foe, 1)", "hurt(foe, foe.hp if foe.hp <= 0 else 1)")
	p.Expect(element(".noted.error")+".dataset.note.includes('hp_left')", "true")
	p.edit("foe.hp if foe.hp <= 0 else 1", "1")
	p.click("#save")
	p.Expect(text("#file-state"), "saved")
	three := strings.Replace(coinRules, `"odds", 2`, `"odds", 3`, 1)
	onDisk(t, path, three)
	p.Expect(text(`#score [data-change="a.share"]`), "+13.33 points")

	// A change made outside is overwritten only on the designer's word.
	p.edit(`3)`, "1)")
	p.Expect(text(share), "57.14%")
	save(t, path, three+"# outside\n")
	p.Expect(says("#file-state", "has changed"), "true")
	p.click("#save")
	p.choose("#question", "Cancel")
	onDisk(t, path, three+"# outside\n")
	p.click("#save")
	p.choose("#question", "Overwrite it")
	p.Expect(text("#file-state"), "saved")
	onDisk(t, path, strings.Replace(coinRules, `"odds", 2`, `"odds", 1`, 1))

	p.click("#restore")
	p.Expect(text(share), "66.67%")
	p.Expect(text("#file-state"), "not saved")
	p.click("#rules-menu summary")
	p.click("[data-rules=starter]")
	p.Expect(says(".cm-content", "winded"), "true")
	p.click("#save") // another game does not replace the file unasked
	p.choose("#question", "Cancel")
	p.eval("history.back()")
	p.Expect(says(".cm-content", `"odds", 2`), "true")

	// A new tab has the draft too, and the first follows what it does.
	p.stored()
	second := open(t, p.Another(), site, site+"/")
	second.Expect(text(share), "66.67%")
	second.click("#discard")
	second.Expect(text(share), "57.14%")
	p.Expect(text(share), "57.14%")

	// Neither what was overwritten nor what was discarded is gone.
	p.click("#my-games")
	p.Expect(rows("#bin-list"), "coin, with earlier rules|coin.star, before it was overwritten")
}

func TestBrowserEditsABuiltInRuleSetAndFollowsWeapons(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy+"&pane=rules&pin=a.weapon=light&pin=b.weapon=heavy")
	downloads := p.Downloads()
	p.Expect(text(share), "37.55%")
	p.edit(`"hp", 20`, `"hp", 21`)
	p.Expect(says("#unsaved", "roll-over.star"), "true")
	p.settle()
	p.Snap("editor")
	p.click("#save")
	source, _ := variants.Source("roll-over")
	if arrived(t, downloads, "roll-over.star") != strings.Replace(string(source), `"hp", 20`, `"hp", 21`, 1) {
		t.Error("the download is not the edited rules")
	}

	weapons := save(t, "weapons.csv", "name,cap\nheavy,8\n")
	p = visit(t, serve(t, "roll-over", weapons), lightHeavy)
	p.Expect(text(share), "47.75%")
	p.click("#pin")
	save(t, weapons, "name,cap\nheavy,7\n")
	p.Expect(text(share), "54.04%")
	p.Expect(text(`#score [data-change="a.share"]`), "+6.29 points")
	save(t, weapons, "name,cap\nheavy,7\n\"light,8\n")
	p.Expect(says("#mistake", "weapons.csv:3"), "true")
	p.Expect(text(share), "54.04%")
}

func TestBrowserOpensALargeTable(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy)
	p.settle()
	table := "name,Most\nheavy,8\n"
	for i := range 700 {
		table += fmt.Sprintf("club %d,9\n", i)
	}
	p.drop("many.csv", table)
	p.choose("#question", "weapons")
	p.choose("#tables", "Headings")
	p.press("#question [name=Most]", "cap")
	p.choose("#question", "Read it")
	p.Expect(text(share), "47.75%")
	held := `[id="set-b.weapon.cap"]`
	p.Expect(element(held)+`.value + (document.querySelectorAll(".control").length < 100)`, "8true")
	p.retype(held, "7")
	p.Expect(text(share), "54.04%")
	p.Expect(says("#command", "--weapons many.csv --columns cap=Most"), "true")
	p.eval(element(held) + ".scrollIntoView({ block: 'center' })")
	p.Snap("table")
}
