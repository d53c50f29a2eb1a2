package workbench_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"riposte/analysis"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports/internal/browsertest"
)

func TestBrowserMendsAServedFileThatStartsWithAMistake(t *testing.T) {
	t.Parallel()
	path := save(t, "my.star", refusedRules)
	site := serve(t, path, "")
	if a := ask(t, site+"/results"); !strings.Contains(a.Error, "my.star:4") || len(a.HTML) > 0 {
		t.Errorf("the results are %+v", a)
	}
	p := visit(t, site, "pane=rules&fight.initiative=a")
	p.Expect(refusal+" + "+text("#score"), "true")
	p.Snap("served-mistake")
	p.edit("== 19 or 20", "> 10")
	p.Expect(text(share), "66.67%")
	p.click("#save")
	p.Expect(text("#file-state")+" + "+element("#mistake")+".hidden", "savedtrue")
	onDisk(t, path, strings.Replace(refusedRules, "== 19 or 20", "> 10", 1))
}

func TestBrowserTunesTheTeamsAsTheyAre(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, save(t, "party.star", partyRules), ""), "")
	const (
		searched = `[...document.querySelectorAll("[data-list=search] .rows > div")].map((row) => row.children[0].value + "=" + row.children[1].value)`
		offered  = `[...document.querySelector("[data-list=search] select").options].map((o) => o.value).filter((v) => v.endsWith(".count") && v.split(".").length > 2)`
	)
	p.click("#more-b-0-0")
	p.Expect(knightLeft, "4")
	p.click("button[data-tab=tune]")
	p.Expect(searched, "b.rat.count=1..8")
	p.press("#recruit-b", "v")
	p.click("#add-b")
	p.Expect(offered, "b.rat.count,b.viper.count,a.knight.count")
	p.click("#remove-b-0-0")
	p.Expect(offered, "b.viper.count,a.knight.count")
	p.Expect(searched, "b.viper.count=1..8")
	p.click("#tune-start")
	p.Expect(says("#tuning .command", "b.viper.count=1..8"), "true")
}

func TestBrowserMatchesHeadingsWithMenus(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	book.SetSheetRow("Sheet1", "A1", &[]any{"name", "cap"})
	book.SetSheetRow("Sheet1", "A2", &[]any{"heavy", 7})
	book.NewSheet("Second")
	book.SetSheetRow("Second", "A1", &[]any{"Title", "Most, at once", "Weight"})
	book.SetSheetRow("Second", "A2", &[]any{"heavy", 8, 12})
	path := filepath.Join(t.TempDir(), "book.xlsx")
	if err := book.SaveAs(path); err != nil {
		t.Fatal(err)
	}
	p := visit(t, serve(t, "", ""), lightHeavy+"&pin=")
	const notes = `[...document.querySelectorAll(".warning, .alert")].filter((e) => !e.hidden && e.textContent.includes("Headings")).length`
	const namesAFlag = `[...document.querySelectorAll(".warning, .alert")].some((e) => e.textContent.includes("--"))`

	p.drop("titles.csv", "Title;Most\nheavy;8\n")
	p.choose("#question", "weapons")
	p.Expect(says("#mistake", "press Headings")+" && "+namesAFlag, "false")
	p.Expect(notes, "1")
	p.choose("#tables", "Headings")
	p.press("#question [name=Title]", "the")
	p.choose("#question", "Read it")
	p.Expect(says("#warnings", "Most")+" || "+says("#warnings", "most"), "true")
	p.Expect(says("#diff", "What the edit did"), "true")
	p.Expect(notes+" + ' ' + "+namesAFlag, "1 false")

	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#picker"), []string{path}))
	p.choose("#question", "weapons")
	p.Expect(text(share), "54.04%")
	p.choose("#tables", "Headings")
	p.press("#question [name=Sheet]", kb.ArrowDown)
	p.press("#question [name=Title]", "the")
	p.press(`#question [name="Most, at once"]`, "cap")
	p.press("#question [name=Weight]", "not")
	p.Snap("headings")
	p.choose("#question", "Read it")
	p.Expect(text(share)+" + "+notes, "47.75%0")
	p.choose("#tables", "Headings")
	p.Expect(`document.querySelector("#question").open && [...document.querySelectorAll("#question select")].map((s) => s.value)`, "Second,name,cap,notes")
}

func TestBrowserLogsAnAttackThatBackfires(t *testing.T) {
	t.Parallel()
	const rules = "stat(\"hp\", 2)\nfighter(\"rat\", hp = 2)\ndef act(me, foe):\n    count(\"attack\")\n    hurt(me, 1)\n"
	site := serve(t, save(t, "backfire.star", rules), "")
	p := visit(t, site, "tab=fight")
	for _, teams := range []string{"", "&b.team=2xrat"} {
		p.goTo(site + "/?tab=fight&fight=1" + teams)
		p.Expect(says("#log", "takes 1 damage"), "true")
		p.Expect(says("#log", "no damage"), "false")
	}
}

func TestBrowserDownloadsAStudyThatRuns(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, save(t, "coin.star", coinRules), ""), "fight.initiative=a&pane=rules")
	downloads := p.Downloads()
	p.edit("2)", "3)")
	p.drop("foes.csv", "name,hp\nrat,1\n")
	p.choose("#question", "fighters")
	p.Expect(text(share)+" + "+text("#unsaved")+`.includes("foes.csv")`, "80.00%true")
	p.download("#study")
	archive, dir := arrived(t, downloads, "coin-study.zip"), t.TempDir()
	if err := os.CopyFS(dir, unzip(t, archive)); err != nil {
		t.Fatal(err)
	}
	asked, err := configs.LoadStudy(filepath.Join(dir, "study.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	asked.Sections = asked.Sections[:1]
	report, err := study.Run(t.Context(), analysis.NewLab(0, nil), asked, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	if got := report.Sections[0].Parts[0].Grid.Cells[0].Metric("a.share").String(); got != "80.00%" {
		t.Errorf("the study gives %s", got)
	}
}

func TestSiteOpensWithoutItsFinalSlash(t *testing.T) {
	t.Parallel()
	// This host gives the page at the folder's bare name.
	server, site := host(t)
	tab := browsertest.Start(t)
	tab.Do(chromedp.Navigate(site))
	tab.Expect("location.href + document.body?.ariaBusy", site+"/false")

	// Most send the browser on, which it must remember for when they cannot be reached.
	mux := http.NewServeMux()
	mux.Handle("/some/where/", server.Config.Handler)
	mux.Handle("/some/where", http.RedirectHandler("/some/where/", http.StatusMovedPermanently))
	usual := httptest.NewServer(mux)
	defer usual.Close()
	site = usual.URL + "/some/where"
	p := open(t, tab.Another(), site, site+"/")
	p.eval("navigator.serviceWorker.ready")
	p.Expect(fmt.Sprintf("performance.getEntriesByName(%q).length", site), "1")
	usual.Close()
	p.goTo("about:blank")
	p.goTo(site)
	p.settle()
}

// doubleClick lets the page answer the first click before the second comes.
func (p page) doubleClick(selector, answered string) {
	box := browsertest.Run(p.Tab, chromedp.Evaluate[map[string]float64](element(selector)+".getBoundingClientRect().toJSON()"))
	x, y := box["x"]+box["width"]/2, box["y"]+box["height"]/2
	p.Do(chromedp.MouseClickXY(x, y))
	p.Expect(answered, "true")
	p.Do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

func TestBrowserTakesADoubleClickAsOne(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, save(t, "party.star", partyRules), ""), "b.team=rat%2Bviper%2Bknight")
	p.settle()
	p.doubleClick("#pin", says("#unpin", "Unpin"))
	p.Expect(text("#pin"), "Re-pin")
	p.settle()
	p.doubleClick("#remove-b-0-0", "!"+element("#remove-b-0-2")+".id")
	p.Expect(text("#changes"), "b.team=viper+knight×")
	p.doubleClick("#more-b-0-0", "true")
	p.Expect(text("#changes"), "b.team=3xviper+knight×")
}

func TestBrowserPinsByKey(t *testing.T) {
	t.Parallel()
	p := visit(t, serve(t, "", ""), lightHeavy)
	p.settle()
	p.retype(capBox, "8")
	p.Do(chromedp.KeyEvent("p", chromedp.KeyModifiers(1))) // with Alt
	p.Expect(says("#pinned", "cap=8")+" && document.activeElement.value", "8")
}

// These list what is in sight and too small for a finger, or to read. A plot's text is scaled with it.
const (
	smallButtons = `[...document.querySelectorAll("button, select, summary, figcaption a")].filter((e) => e.checkVisibility({ visibilityProperty: true }))
		.filter((e, _, __, r = e.getBoundingClientRect()) => Math.min(r.width, r.height) < 44).map((e) => e.id || e.textContent)`
	smallText = `[...new Set([...document.querySelectorAll("body *")]
		.filter((e) => e.checkVisibility() && [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
		.map((e) => [e.localName + "." + e.classList, parseFloat(getComputedStyle(e).fontSize) * (e.ownerSVGElement?.getScreenCTM().a ?? 1)])
		.filter(([, size]) => size < 11).map(String))]`
)

func TestBrowserSuitsAPhone(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	tab := browsertest.Start(t)
	// The test says when long waits are over.
	tab.BeforeScripts(`const wait = setTimeout; window.waits = [];
		window.setTimeout = (act, time) => (time > 4000 && time < 19000 ? -waits.push(act) : wait(act, time))`)
	p := open(t, tab, site, site+"/?rules=starter")
	p.Do(chromedp.EmulateViewport(360, 640))
	for name, query := range map[string]string{"duel": lightHeavy + "&pin=", "party": "rules=d20-party&a.hp=9"} {
		p.goTo(site + "/?" + query)
		p.settle()
		for _, tab := range []string{"settings", "rules", "plots", "tune", "fight"} {
			p.click("button[data-tab=" + tab + "]")
			p.Expect("document.body.dataset.tab", tab)
			p.Expect(`document.body.dataset.tab !== "rules" || `+says(".cm-content", "stat("), "true")
			p.Snap("phone-" + name + "-" + tab)
			p.Expect(smallButtons, "")
			p.Expect(smallText, "")
			p.ExpectNoSidewaysScroll()
			if tab == "plots" {
				p.eval(element("[data-plot=weapons], [data-plot^=team]") + `.scrollIntoView({ block: "end" })`)
				p.Snap("phone-" + name + "-plot")
			}
		}
	}

	// The end of the log can be read above a notice, which then goes by itself.
	p.click("#reset")
	p.Expect(says("#notice", "reset")+" && "+says("#log:not(.stale)", "Round 1"), "true")
	p.Expect(`(scrollTo(0, 1e6), document.querySelector("#log").getBoundingClientRect().bottom <=
		document.querySelector("#notice").getBoundingClientRect().top)`, "true")
	p.Snap("phone-notice")
	p.Do(chromedp.MouseEvent("mouseMoved", 5, 5))
	p.eval("waits.at(-1)()")
	p.Expect(text("#notice"), "")
	p.eval("scrollTo(0, 0)")
	p.click("#my-games")
	p.Snap("phone-games")
	p.Expect(smallButtons, "")
}
