package workbench_test

import (
	"fmt"
	"strings"
	"testing"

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

func visit(t *testing.T, site, query string) page {
	t.Helper()
	p := page{browsertest.Start(t)}
	p.Do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(site+"/?"+query))
	t.Cleanup(func() {
		if errs := p.Errors(); len(errs) > 0 {
			t.Errorf("errors in the page: %q", errs)
		}
		for _, asked := range p.Requests() {
			if !strings.HasPrefix(asked, site+"/") && !strings.HasPrefix(asked, "data:") {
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

func (p page) settle() { p.Expect("document.body.ariaBusy", "false") }

func TestBrowserChangesTunesAndFollows(t *testing.T) {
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
	p.Do(chromedp.Reload())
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
	p := visit(t, serve(t, "", ""), lightHeavy+"&pin=")
	p.Phone()
	p.settle()
	p.press(capSlider, kb.Home+strings.Repeat(kb.ArrowRight, 4))
	p.Expect(text(share), "47.75%")
	p.Expect("scrollY > 300", "true")
	for _, selector := range []string{share, capSlider} {
		p.Expect(fmt.Sprintf("((e, r = e.getBoundingClientRect()) => document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2) === e)(document.querySelector(%q))", selector), "true")
	}
	for _, tab := range []string{"plots", "fight", "settings", "tune"} {
		p.click("button[data-tab=" + tab + "]")
		p.ExpectNoSidewaysScroll()
	}
	p.click("#tune-start")
	p.Expect(says("#tuning", "47.75%"), "true")
	p.ExpectNoSidewaysScroll()
}
