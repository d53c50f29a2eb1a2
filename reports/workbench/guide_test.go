package workbench_test

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"riposte/reports/internal/browsertest"
	"riposte/variants"
)

const recipesInSight = `[...document.querySelectorAll("#recipes li:not([hidden]) h3")].map((h) => h.textContent).join()`

func (p page) fill(selector, value string) {
	p.Expect(element(selector)+".select()", "undefined")
	p.press(selector, value)
}

// startOneBlowGame answers for a game in which any hit fells, and d4 + 1 reaches 3 three times in four.
func (p page) startOneBlowGame(name string) {
	p.click("#welcome-start")
	p.fill("#start-name", name)
	p.fill("#start-dice", "d4")
	p.fill("#start-damage", "1")
	p.fill("#start-hp", "1")
	p.press("#start [type=submit]", kb.Enter)
	p.Expect(says(".cm-content", `roll("d4"`), "true")
}

func (p page) addRecipe(words, title string) {
	p.press("#recipes > summary", kb.Enter)
	p.fill("#recipe-search", words)
	p.Expect(recipesInSight, title)
	p.press("#recipes li:not([hidden]) button", kb.Enter)
}

func TestBrowserStartsAGameAndAddsARecipe(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := open(t, browsertest.Start(t), site, site+"/")
	p.Expect(says("#welcome", "see who wins")+" && "+says("#welcome [data-example=dice-pool]", "count fives and sixes"), "true")
	p.settle()
	p.Snap("welcome")
	p.click("#welcome-start")
	p.retype("#start-damage", "<b>lots")
	p.Expect("document.activeElement.name", "margin")
	p.click("#start [type=submit]")
	p.Expect(says("#start-damage-notes .problem", "<b>lots")+" && document.activeElement.id", "start-damage")
	p.Snap("questions")
	p.click("#start [value=always]")
	p.click("#start [value=double]")
	p.click("#start [type=submit]")
	p.Expect(says("#start-critical-problem", "needs a roll to hit"), "true")
	p.eval(element("#start-form") + ".reset()")
	p.click("#start-close")
	p.startOneBlowGame("Tooth & Claw")
	p.Expect(text("#rules-name")+" + "+element("#welcome")+".hidden", "Tooth & Clawtrue")
	p.Expect(text(`#score [data-metric="rounds"]`)+".slice(0, 4)", "1.06") // 1 / (1 - 1/16)

	// With advantage a round is all misses one time in 256.
	p.addRecipe("disadvantage", "Advantage")
	p.Expect(text(`#score [data-metric="rounds"]`)+".slice(0, 4)", "1.00")
	p.Expect(says(".cm-content", `die = max(die, roll("d4", label = "attack"))`), "true")
	p.Expect(text(".added"), "# Advantage")
	p.Snap("recipe-added")
	p.Do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.Expect(text(`#score [data-metric="rounds"]`)+".slice(0, 4)", "1.06")
	p.addRecipe("double match", "Doubles")
	p.Expect(says("#recipes li:not([hidden]) .problem", "Nothing was added: doubles need"), "true")
	p.Snap("recipe-refused")
	for words, want := range map[string]string{
		"healer": "Healing", "Armor reduction": "Armour", "fireballs": "An area attack", "penalty": "Wound penalties", "zzz": "",
	} {
		p.fill("#recipe-search", words)
		p.Expect(recipesInSight, want)
	}
	p.click("#recipes > summary")

	// Words are explained under the pointer, and at the cursor.
	x, _ := strconv.ParseFloat(p.eval(element(".rule-word")+".getBoundingClientRect().x"), 64)
	y, _ := strconv.ParseFloat(p.eval(element(".rule-word")+".getBoundingClientRect().y"), 64)
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x+9, y+8))
	p.Expect(says(".cm-tooltip-hover", "Gives every fighter a number"), "true")
	p.Snap("meaning")
	for at, want := range map[string]string{
		"urt(foe": "Takes hit points", "efence\n": "What an attack must reach", "= 0:": "Is at least", "rid =": "worth trying",
		"ef act": "Starts a function", "hatever you": "Point at a word",
	} {
		p.edit(at, kb.ArrowLeft)
		p.Expect(says("#word-meaning", want), "true")
	}

	p.edit("me.damage", "fighter"+kb.ArrowLeft) // a variable here
	p.Expect(says("#word-meaning", "Point at a word"), "true")

	// A sentence leads to the questions.
	p.edit("# One fighter's", "The best roll wins the ")
	p.click("#start-offer button")
	p.Expect(says("#start", "Which dice"), "true")

	again := open(t, p.Another(), site, site+"/")
	again.settle()
	again.Expect(element("#welcome")+".hidden", "true")
}

func TestBrowserStartsFromAnExampleOnAPhone(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	p := open(t, browsertest.Start(t), site, site+"/")
	p.Phone()
	fingersFit := func(selector string) {
		t.Helper()
		p.Expect(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility())
			.map((e) => Math.min(e.offsetWidth, e.offsetHeight) >= 44).reduce((x, y) => x && y)`, selector), "true")
		p.ExpectNoSidewaysScroll()
	}
	p.settle()
	fingersFit("#welcome :is(a, button)")
	p.Snap("welcome-phone")
	p.click("#welcome-start")
	fingersFit("#start :is(button, [type=text], fieldset label)")
	p.Snap("questions-phone")
	p.click("#start-examples")
	p.Expect(`document.querySelectorAll("#start [data-example]").length`, strconv.Itoa(len(variants.AllNames())))
	p.click("#start [data-example=starter]")
	p.Expect(says(".cm-content", "winded"), "true")
	p.click("#recipes > summary")
	fingersFit("#recipes :is(a, button, input, summary)")
	p.Snap("recipes-phone")
	p.press(`#recipes [value="Armour"]`, kb.Enter)
	p.Expect(says(".cm-content", "damage -= foe.armour"), "true")
	p.Snap("added-phone")
	p.choose("#notice", "Undo")
	p.Expect(says(".cm-content", "hurt(foe, options.wound)"), "true")
}

func TestSiteStartsAGameAndHasItsManualOffline(t *testing.T) {
	t.Parallel()
	server, site := host(t)
	p := open(t, browsertest.Start(t), site, site+"/")
	p.startOneBlowGame("Duel")
	p.addRecipe("disadvantage", "Advantage")
	p.Expect(text(`#score [data-metric="rounds"]`)+".slice(0, 4)", "1.00")
	p.eval("navigator.serviceWorker.ready")
	p.Expect("Boolean(navigator.serviceWorker.controller)", "true")
	server.Close()
	manual := open(t, p.Another(), site, p.eval(element("#recipes a")+".href"))
	manual.Expect(text("#a-critical-range"), "A critical range")
	manual.Snap("manual")
	manual.click(`main a[href="dice.html"]`)
	manual.Expect(text("h1"), "Dice")
}

func TestManualHasNoDeadLink(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	pages := map[string]string{}
	var follow func(from *url.URL, link string)
	follow = func(from *url.URL, link string) {
		to, err := from.Parse(link)
		if err != nil || to.Host != from.Host {
			return
		}
		if _, isKnown := pages[to.Path]; !isKnown {
			pages[to.Path] = get(t, site+to.Path, 200)
			for _, next := range find(pages[to.Path], `<(?:a|link|img) [^>]*?(?:href|src)="([^"]*)"`) {
				follow(to, next)
			}
		}
		if to.Fragment != "" && !strings.Contains(pages[to.Path], `id="`+to.Fragment+`"`) {
			t.Errorf("%s links to %s, which has no such heading", from.Path, link)
		}
	}
	root, _ := url.Parse(site)
	follow(root, find(get(t, site, 200), `href="([^"]*)"[^>]*>The manual`)[0])
	if len(pages) < 15 {
		t.Errorf("only %d files were reached", len(pages))
	}
}
