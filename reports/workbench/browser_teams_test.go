package workbench_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"riposte/configs"
	"riposte/reports/internal/browsertest"
)

const knightLeft = `parseFloat(document.querySelector('#cost [data-metric="a.hp_left"]')?.textContent)`

// buildTeams works the controls of partyRules, and leaves rats and then a viper against a knight.
func (p page) buildTeams() {
	p.Expect(knightLeft, "7")
	p.click("#more-b-0-0")
	p.Expect(knightLeft+" + "+text("#changes"), "4b.team=4xrat×")
	p.click("#stats-a-knight summary")
	p.retype(`[id="set-a.knight.hp"]`, "12")
	p.Expect(knightLeft, "6")

	// A viper behind the rats fells the knight, unless it is moved up or picked out.
	p.retype("#count-b-0-0", "1")
	p.Expect(text("#cost")+" + "+text(share), "100%") // one against one has no table of costs
	p.press("#recruit-b", "v")
	p.click("#add-b")
	p.Expect(knightLeft, "2")
	p.click("#up-b-0-1")
	p.Expect(knightLeft+" + document.activeElement.textContent", "11viper")
	p.click("#up-b-0-1")
	p.Expect(knightLeft, "2")
	p.press(`[id="set-a.targeting"]`, "w")
	p.Expect(knightLeft, "11")

	// In a fight of its own, it never strikes.
	p.click("#remove-b-0-1")
	p.Expect(text("#cost")+" + "+element("#remove-b-0-0")+".disabled", "true")
	p.click("#more-b-0-0")
	p.click("#then-b")
	p.Expect(text("#changes")+`.includes("b.team=2xrat then viper") && `+says(".team.b", "then")+" && "+knightLeft, "11")
}

func TestBrowserBuildsAnEncounter(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, save(t, "party.star", partyRules), ""), "")
	p.buildTeams()

	p.click("#pin")
	p.click("button[data-pane=rules]")
	p.edit("blow = 1)", "blow = 3)")
	p.Expect(knightLeft, "9")
	p.Expect(says("#diff", "What the edit did")+" && "+text("#diff-detail")+`.includes("fighters.rat.blow")`, "true")
	p.click("#unpin")
	p.Expect(text("#diff")+" + "+element("#diff-more")+".checkVisibility()", "false")

	p.Do(chromedp.EmulateViewport(320, 640))
	for _, tab := range []string{"settings", "plots", "points"} {
		p.click("button[data-tab=" + tab + "]")
		p.settle()
		p.ExpectNoSidewaysScroll()
	}
}

func TestBrowserFollowsAFighterFile(t *testing.T) {
	t.Parallel()
	table := save(t, "foes.csv", "name,hp,blow\nbat,3,2\n")
	p := visit(t, serveWith(t, save(t, "party.star", partyRules), configs.TableFiles{Fighters: table}), "b.team=2xbat")
	p.Expect(knightLeft, "8")
	save(t, table, "name,hp,blow\nbat,3,5\nowl,1,1\n")
	p.Expect(knightLeft+" + "+element("#recruit-b")+".lastChild.value", "5owl")
}

func TestSitePlaysTeamsAndRefusesARunaway(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	p := open(t, browsertest.Start(t), site, site+"/")
	p.settle()
	p.drop("party.star", partyRules)
	p.Expect(knightLeft, "7")
	p.drop("foes.csv", "name,hp,blow\nbat,3,2\n")
	p.choose("#question", "fighters")
	p.Expect(element("#recruit-b")+".lastChild.value", "bat")
	p.press("#recruit-b", "b")
	p.click("#add-b")
	p.Expect(knightLeft, "1") // the bat strikes three times

	// Points for a party of a hundred take long, and can be stopped.
	p.retype("#count-a-0-0", "100")
	p.click("button[data-tab=points]")
	p.Expect(element("#points .working")+".checkVisibility()", "true")
	p.click("#points .working button")
	p.Expect(text("#points-error"), "Stopped.")
	p.retype("#count-a-0-0", "1")

	// Those of fighters that are harmless or the knight's equals are soon found.
	const foes = "name,hp,blow\nrat,2,0\nviper,10,3\nbat,10,3\n"
	p.drop("foes.csv", foes)
	p.choose("#question", "fighters")
	p.Expect(knightLeft, "0")
	p.click("#up-b-0-1")
	p.Expect(knightLeft, "1") // the bat strikes three times again
	p.Expect(says("#pricing:not(.stale)", "Points of foes for knight"), "true")
	const answers = `["#cost", "#team-plots", "#pricing .answer"].map((part) => document.querySelector(part)?.textContent)`
	p.settle()
	seen, link := p.eval(answers), p.copied("#copy-link")
	tables := configs.TableFiles{Fighters: save(t, "foes.csv", foes)}
	visit(t, serveWith(t, save(t, "party.star", partyRules), tables), "tab=points&b.team=bat%2B3xrat").Expect(answers, seen)

	// One link runs away as it is read, and another as it is played.
	player := open(t, browsertest.Start(t), site, link)
	player.Expect(answers, seen)
	const spin = "def spin():\n    for i in range(10000):\n        for j in range(10000):\n            for k in range(10000): pass\n"
	// A turn counts for all the steps of its body, so this one reaches the limit sooner.
	costly := strings.Replace(spin, "pass", "k < 0 and k"+strings.Repeat(" + k", 50), 1)
	for name, rules := range map[string]string{"mistake": spin + "spin()\n" + partyRules, "failure": costly + partyRules + "    spin()\n"} {
		alert := "#" + name
		p.drop(name+".star", rules)
		p.Expect(says(alert, name+".star:"), "true")
		player.eval(fmt.Sprintf("location.href = %q", p.copied("#copy-link")))
		player.Expect(element(alert)+".checkVisibility() && /star:[2-4]/.test("+text(alert)+")", "true")
		player.eval(fmt.Sprintf("location.href = %q", link))
		player.Expect(knightLeft+" + "+element(alert)+".hidden", "2") // 1, and true
	}
}
