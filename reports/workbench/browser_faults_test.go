package workbench_test

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"riposte/reports/internal/browsertest"
)

func TestBrowserCopiesThePresentCommand(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), "rules=starter&a.hp=lots")
	p.settle()
	p.watchClipboard()
	p.click("#copy-command")
	p.Expect(says("#notice", "Nothing was copied"), "true")
	p.Expect(text("#copy-command")+" + window.clipboard", "Copy commandnull")

	// The click comes in the same instant as the change, before any result can.
	p.eval(`((box) => {
		box.value = "9";
		box.dispatchEvent(new Event("change", { bubbles: true }));
		document.querySelector("#copy-command").click();
	})(document.getElementById("set-a.hp"))`)
	p.Expect("window.clipboard", "simulate duel starter a.hp=9 --method exact")
}

func TestBrowserKeepsALopsidedResultOnOneLine(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), "rules=starter&a.skill=12")
	other := `#score [data-metric="b.share"]`
	p.Expect(text(other), "<0.01%")
	p.Expect(text(share), ">99.99%")
	p.Phone()
	p.Expect(element(other)+".getClientRects().length", "1")
}

func TestBrowserTunesHonestly(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	aim := "&tab=tune&target=" + url.QueryEscape("a.share=50%")
	p := visit(t, site, lightHeavy+"&b.skill=9&search=weapons.heavy.cap=4..14"+aim)
	p.settle()
	p.click("#tune-start")
	p.Expect(says(".winner", "No candidate comes near the target. a.share=50%: it is 2.41%."), "true")
	p.Expect(element("[data-list=target] input")+".select()", "undefined")
	p.press("[data-list=target] input", "40%")
	p.Expect(says("#tune-old", "Search again")+" && "+element("#tuning")+".inert", "true")

	p.goTo(site + "/?search=weapons.heavy.cap=8,12&across=a.weapon/b.weapon=light/heavy,heavy/heavy" + aim)
	p.settle()
	p.click("#tune-start")
	p.click("#apply-best")
	p.Expect(text(share), "47.75%")
	p.Expect(says("#notice", "its worst matchup"), "true")
	p.Expect(element("#tune-old")+".hidden", "true")
	p.Snap("tune")
}

func TestBrowserPlotsCanBeComparedAndRead(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), "weapons.heavy.damage=4d10&pin=")
	p.settle()
	scale := func(plot string) string {
		return p.eval(fmt.Sprintf(`[...document.querySelectorAll("[data-plot=%s] text")].map((e) => e.textContent).filter((s) => /^\d+%%$/.test(s)).slice(-5)`, plot))
	}
	if now, pinned := scale("weapons"), scale("weapons-pinned"); now != "0%,25%,50%,75%,100%" || pinned != now {
		t.Errorf("the colour scales are %s and %s", now, pinned)
	}

	// Equals win half each.
	strip := `[data-plot="a.share"] [data-reading^="a.skill 3"]`
	middle := func() (x, y float64) {
		p.eval(element(strip) + `.scrollIntoView({ block: "center" }), new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`)
		box := browsertest.Run(p.Tab, chromedp.Evaluate[map[string]float64](element(strip)+".getBoundingClientRect().toJSON()"))
		return box["x"] + box["width"]/2, box["y"] + box["height"]/2
	}
	x, y := middle()
	p.Do(chromedp.MouseEvent("mouseMoved", x, y))
	p.Expect(says("#reading", "a.skill 3\nnow: 50.00%\npinned: 50.00%"), "true")
	p.Snap("reading")
	p.Do(chromedp.MouseEvent("mouseMoved", 5, 5))
	p.Expect(element("#reading")+".hidden", "true")
	p.eval(fmt.Sprintf(`%s.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", clientX: %f, clientY: %f, bubbles: true }))`, element(strip), x, y))
	p.Expect(says("#reading", "a.skill 3"), "true")
}

func TestBrowserLosesNothingWithoutAWayBack(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy)
	p.Expect(text(share), "37.55%")
	p.retype(capBox, "8")
	p.Expect(text(share), "47.75%")
	p.click("#reset")
	p.Expect(text(share), "50.00%")
	p.choose("#notice", "Undo")
	p.Expect(text(share), "47.75%")

	p.click("#rules-menu summary")
	p.Expect(says("#rules-menu nav", "starter"), "true")
	p.Snap("menu")
	p.Do(chromedp.KeyEvent(kb.Escape))
	p.Expect(element("#rules-menu")+".open", "false")

	p.example("starter")
	p.Expect(element("#rules-menu")+".open + "+text(share), "false50.00%")
	for _, earlier := range []string{"47.75%", "50.00%", "47.75%", "37.55%"} {
		p.eval("history.back()")
		p.Expect(text(share), earlier)
	}

	// Going back past later typing does not undo it.
	p.click("button[data-pane=rules]")
	p.example("starter")
	p.game("Open", "roll-over")
	p.edit(`"hp", 20`, `"hp", 21`)
	for _, rules := range []string{"starter", "roll-over"} {
		p.eval("history.back()")
		p.Expect(text("#rules-name"), rules)
	}
	p.Expect(element(`[id="set-a.hp"]`)+".value", "21")
}

func TestBrowserFindsAFight(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	// The fights that a lost, from each fight's own log.
	var lost []string
	for seed := 1; len(lost) < 2; seed++ {
		lost = append(lost, find(ask(t, fmt.Sprintf("%s/log?rules=armour-class&a.hp=40&fight=%d", site, seed)).HTML["log"], `<h2>(Fight \d+: b wins[^<]*)`)...)
	}
	p := visit(t, site, "rules=armour-class&a.hp=40&tab=fight")
	p.Expect(says("#log h2", "Fight 1: a wins"), "true")
	p.Expect(says("#log", "b, facing a, misses miss"), "true")
	p.Expect(says(".story li:has(.harm)", "a hits b for 4 hit"), "true")
	p.Snap("log")
	p.press("#kind", "a fight that a l")
	p.Expect(text("#log h2"), lost[0])
	p.click("#another")
	p.Expect(text("#log h2"), lost[1])
	p.click("#previous")
	p.Expect(text("#log h2"), lost[0])
	p.click("#previous")
	p.Expect(says("#log-error", "no earlier fight"), "true")
	p.Expect(text("#log:not(.stale) h2"), lost[0])
}
