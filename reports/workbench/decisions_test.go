package workbench_test

import (
	"encoding/json"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"riposte/reports/internal/browsertest"
)

const (
	luckFile  = "../../variants/testdata/choices/luck.star"
	feintFile = "../../variants/testdata/choices/feint.star"
)

// One throw settles the fight. Whoever goes first wins it 3 times in 10, once more if braced, and 5 more if aimed.
const aimRules = `stat("hp", 1)
defaults("fight.initiative=a")
def act(me, foe):
    count("attack")
    odds = 4 if choose(me, "stance", ["loose", "braced"]) == "braced" else 3
    if choose(me, "blow", ["<i>wild</i>", "aimed"]) == "aimed":
        odds += 5
    hurt(foe if roll("d10") <= odds else me, 1)
`

func expectIn(t *testing.T, got answer, id string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(html.UnescapeString(got.HTML[id]), want) {
			t.Errorf("want %q in %s%s", want, got.HTML[id], got.Error)
		}
	}
}

// The scores are those of cases.json: 36.68% at best, 6.99% by habit, 32.86% if a never softens.
func TestDecisionsAreAdvisedAndSet(t *testing.T) {
	t.Parallel()
	site := serve(t, luckFile, "")
	advice := ask(t, site+"/decisions")
	expectIn(t, advice, "advised", "a scores 36.7%", "29.7 points", "3.8 points", `data-plot="decisions-1"`, "simulate advise ")
	get(t, site+"/download/decisions-1.csv", 200)
	page := get(t, site+"/", 200)
	for query, want := range map[string][2]string{
		"a.play=best": {"36.68%", "a: best play"}, "a.play=habit": {"6.99%", "by habit"},
		"a.never.soften=true": {"32.86%", "a: best play"}, "a.always.press=true": {"35.61%", "a: best play"},
	} {
		if path, _, _ := strings.Cut(query, "="); !strings.Contains(page, `id="set-`+path+`"`) {
			t.Errorf("%s has no control", path)
		}
		expectIn(t, ask(t, site+"/results?"+query), "score", want[:]...)
	}
	if !strings.Contains(page, `<option value="choose">`) {
		t.Error("targeting cannot be set to choose")
	}
	plain := serve(t, save(t, "coin.star", coinRules), "")
	expectIn(t, ask(t, plain+"/decisions"), "advised", "Nobody has a decision to take")
	if got := ask(t, plain+"/log?side=a"); !strings.Contains(got.Error, "a has no decisions") {
		t.Errorf("got %v", got)
	}
}

func TestEachDecisionByHandHasItsCost(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "aim.star", aimRules), "")
	for _, query := range []string{"side=a", "side=a&a.play=habit&kind=draw", "side=b&fight.initiative=b"} {
		fight := func(taken string) answer { return ask(t, site+"/log?"+query+"&taken="+taken) }
		first := fight("")
		expectIn(t, first, "log", "Decide stance for")
		for _, hint := range []string{"%", "points", "no damage", "misses"} {
			if strings.Contains(first.HTML["log"], hint) {
				t.Errorf("before any decision, the log has %q: %s", hint, first.HTML["log"])
			}
		}
		second := fight("0.7") // an option that is not there is not taken
		expectIn(t, second, "log", "That cost 10.0 points: braced was best", "cost 10.0 points so far")
		if got := find(second.HTML["log"], `data-ask="([^"]*)"`); !slices.Equal(got, []string{"taken=0.0", "taken=0.1", "taken=", "taken="}) {
			t.Errorf("the buttons ask for %q", got)
		}
		if strings.Contains(second.HTML["log"], "<i>") {
			t.Error("an option's name became markup")
		}
		expectIn(t, fight("0.0"), "log", "That cost 50.0 points: aimed was best", "Your 2 decisions cost 60.0 points in all", "wins after 1 round")
		expectIn(t, fight("1.1"), "log", "cost nothing in all")
	}
}

func TestTheFoesSecretChoiceWaitsForYours(t *testing.T) {
	t.Parallel()
	site := serve(t, feintFile, "")
	before := ask(t, site+"/log?side=b")
	if expectIn(t, before, "log", "Decide guard for b, in secret"); strings.Contains(before.HTML["log"], "cut") {
		t.Errorf("a's choice shows: %s", before.HTML["log"])
	}
	expectIn(t, ask(t, site+"/log?side=b&taken=0"), "log", "a decides cut in secret", "You decide guard for b: high")
}

func TestHabitStandsInWhilePlayIsLearned(t *testing.T) {
	t.Parallel()
	const results = "/results?rules=d20-party&a.targeting=choose&a.play="
	site := serve(t, "", "")
	lines := json.NewDecoder(send(t, request(t, site+results+"learned")).Body) // which is dropped, unfinished
	var first, next answer
	for first.HTML["score"] == "" || next.Progress == nil {
		if next = (answer{}); lines.Decode(&next) != nil || next.Done {
			t.Fatalf("no progress followed %v: %v", first, next)
		} else if first.HTML["score"] == "" {
			first, next = next, answer{}
		}
	}
	expectIn(t, first, "score", "By habit: good play is not worked out yet")
	expectIn(t, first, "rates", "by habit")
}

func TestBrowserDecidesByKeyboard(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, luckFile, ""), "tab=decisions")
	p.Expect(says("#advised", "29.7 points"), "true")
	p.settle()
	p.Snap("decisions")
	p.click("button[data-tab=fight]")
	p.press("#side", "d")
	p.Expect(says(".options", "Decide "), "true")
	p.press(".options button", kb.Enter)
	p.Expect(says("#lost", "Your 1 decision cost"), "true")
	p.Do(chromedp.KeyEvent(kb.Tab + kb.Enter)) // the keyboard is at the next decision
	p.Expect(says("#lost", "Your 2 decisions cost"), "true")
	p.Snap("deciding")
	p.click("#take-back")
	p.Expect(says("#lost", "Your 1 decision cost"), "true")
	p.Do(chromedp.EmulateViewport(320, 640))
	p.settle()
	p.ExpectNoSidewaysScroll()
}

func TestSiteStopsLearningAndGoesOn(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	p := open(t, browsertest.Start(t), site, site+"/")
	p.settle()
	p.click("#rules-menu summary")
	p.click("[data-rules=d20-party]")
	p.Expect(says("#group-order", "targeting"), "true")
	p.press(`[id="set-a.targeting"]`, "c")
	p.eval(`document.querySelector("#group-decisions").open = true`)
	p.press(`[id="set-a.play"]`, "l")
	p.Expect(says("#score", "By habit: good play is not worked out yet"), "true")
	p.Expect(element("#working progress")+".value > 0", "true")
	p.Snap("learning")
	p.choose("#working", "Stop")
	p.Expect(says("#failure", "You stopped the work"), "true")
	p.press(`[id="set-a.play"]`, "r")
	p.Expect(says("#score", "a: at random"), "true")
}
