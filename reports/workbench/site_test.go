package workbench_test

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"riposte/analysis"
	"riposte/analysis/study"
	"riposte/reports"
	"riposte/reports/internal/browsertest"
	"riposte/variants"
)

var siteFolder string

var buildSite = sync.OnceValue(func() (err error) {
	if siteFolder, err = os.MkdirTemp("", "site"); err != nil {
		return err
	}
	if said, err := exec.Command("go", "run", "riposte/cmd/site", siteFolder).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, said)
	}
	return nil
})

// host serves the built site as a plain web host would, from a sub-path.
func host(t testing.TB) (server *httptest.Server, site string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the site")
	}
	if err := buildSite(); err != nil {
		t.Fatal(err)
	}
	files := http.StripPrefix("/some/where", http.FileServer(http.Dir(siteFolder)))
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.RawQuery != "" {
			t.Errorf("the host was told something: %s %s", r.Method, r.URL)
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server, server.URL + "/some/where"
}

// figures is every number and plot on the page.
const figures = `["#score", "#rates", ".figures"].map((part) => document.querySelector(part).textContent + [...document.querySelectorAll(part + " path")].map((p) => p.getAttribute("d")))`

func TestSiteIsSmallAndShowsSomethingAtOnce(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	err := fs.WalkDir(os.DirFS(siteFolder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			io.WriteString(packer, get(t, site+"/"+path, 200))
		}
		return err
	})
	if packer.Close(); err != nil || packed.Len() > 12_000_000 {
		t.Errorf("the site is %d bytes compressed. %v", packed.Len(), err)
	}
	if first := get(t, site+"/", 200); !strings.Contains(first, `data-metric="a.share">50.00%`) || !strings.Contains(first, "Weapon against weapon") {
		t.Error("the page has no results until its engine arrives")
	}
}

func TestSiteGivesTheNativeFiguresThroughALink(t *testing.T) {
	t.Parallel()
	server, site := host(t)
	designer := open(t, browsertest.Start(t), site, site+"/")
	designer.settle()
	designer.press(`[id="set-a.weapon"]`, "l")
	designer.press(`[id="set-b.weapon"]`, "h")
	designer.Expect(text(share), "37.55%")
	designer.drop("armoury.csv", "name,cap\nheavy,8\n")
	designer.choose("#question", "weapons")
	designer.Expect(text(share), "47.75%")
	designer.click("#pin")
	designer.click("button[data-pane=rules]")
	designer.edit(`"hp", 20`, `"hp", 6`)
	designer.Expect(says("#edit", "edited since the pin"), "true")
	designer.Expect(element(`[id="set-a.hp"]`)+".value", "6")
	designer.settle()
	designer.Snap("site")
	seen, link := designer.eval(figures), designer.copied("#copy-link")

	// The same edit, made to files on disk under the native program.
	source, _ := variants.Source("roll-over")
	path := save(t, "roll-over.star", string(source))
	native := visit(t, serve(t, path, save(t, "armoury.csv", "name,cap\nheavy,8\n")), lightHeavy)
	native.settle()
	native.click("#pin")
	save(t, path, strings.Replace(string(source), `"hp", 20`, `"hp", 6`, 1))
	native.Expect(figures, seen)
	native.Close()

	player := open(t, browsertest.Start(t), site, link)
	player.Expect(figures, seen)
	player.Expect(says(".cm-content", `"hp", 6`)+" && "+says("#tables li", "armoury.csv"), "true")
	player.Close()

	// A link does not replace work unasked, and a damaged one opens nothing.
	designer.edit(`"hp", 6`, `"hp", 7`)
	designer.Expect(element(`[id="set-a.hp"]`)+".value", "7")
	designer.eval(fmt.Sprintf("location.href = %q", link))
	designer.Expect(says("#kept", "when you change it")+" && "+element(`[id="set-a.hp"]`)+".value", "6")
	designer.edit(`"hp", 6`, `"hp", 5`)
	designer.Expect(element(`[id="set-a.hp"]`)+".value", "5")
	designer.eval(fmt.Sprintf("location.href = %q", link[:len(link)-9]))
	designer.Expect(says("#question", "This link is damaged")+" && "+says("#question form", "Open a file"), "true")
	designer.Snap("damaged")
	designer.choose("#question", "Cancel")
	designer.Expect(text("#rules-name")+" + "+element(`[id="set-a.hp"]`)+".value", "roll-over 25")
	designer.game("Open", "roll-over")
	designer.Expect(element(`[id="set-a.hp"]`)+".value", "7")
	designer.stored()

	// The next visit has the work, and needs no host.
	designer.eval("navigator.serviceWorker.ready")
	server.Close()
	later := open(t, designer.Another(), site, site+"/")
	later.Expect(says(".cm-content", `"hp", 7`)+" && "+says("#edit", "edited since the pin"), "true")
	later.click("#restore")
	later.Expect(text(share), "47.75%")
}

func TestSiteOpensAndDownloadsFiles(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	p := open(t, browsertest.Start(t), site, site+"/")
	downloads := p.Downloads()
	p.settle()
	rules := `"<img src=x onerror=alert(1)>"` + "\n" + strings.Replace(coinRules, `"hp", 1`, `"hp", 3, "<b>hp</b>"`, 1)
	p.drop("<i>coin.star", strings.ReplaceAll(rules, "\n", "\r\n"))
	p.Expect(text("#rules-name")+" + "+text(".about"), "<i>coin<img src=x onerror=alert(1)>")
	p.Expect(`document.querySelectorAll("body img, body i, .help b").length`, "0")
	p.drop("broken.star", "stat(")
	p.Expect(says("#mistake", "broken.star:1")+" && "+text("#score"), "") // and no other rules' results
	p.drop("coin.star", rules)
	p.Expect(text("#rules-name"), "coin")
	p.settle()

	p.click(`[data-plot="a.share"] a[href*=csv]`)
	path := save(t, "coin.star", rules)
	if got, want := arrived(t, downloads, "coin-a.share.csv"), get(t, serve(t, path, "")+"/download/a.share.csv", 200); got != want {
		t.Errorf("the plot's numbers are\n%s\nand natively\n%s", got, want)
	}

	// The report is sampled, so this also shows that the same seeds give the same duels.
	p.download("#report")
	folder := unzip(t, arrived(t, downloads, "coin-report.zip"))
	asked, _ := study.Load(path)
	report, err := study.Run(t.Context(), analysis.NewLab(0, nil), asked, study.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	want := t.TempDir()
	if _, _, err := reports.WriteReport(t.Context(), want, report, reports.Run{}, 0); err != nil {
		t.Fatal(err)
	}
	tables, _ := fs.Glob(os.DirFS(want), "*.csv")
	for _, name := range tables {
		got, _ := fs.ReadFile(folder, name)
		onDisk(t, want+"/"+name, string(got))
	}
	if index, _ := fs.ReadFile(folder, "index.html"); len(tables) == 0 || !bytes.Contains(index, []byte("Balance report: coin")) {
		t.Errorf("the report has %d tables, and its page is %.200s", len(tables), index)
	}

	// Work that is too long for a link goes as a file.
	for range 1000 {
		rules += "# " + rand.Text() + "\n"
	}
	p.drop("long.star", rules)
	p.Expect(text("#rules-name"), "long")
	p.settle()
	p.retype(`[id="set-a.hp"]`, "4")
	p.settle()
	seen := p.eval(figures)
	p.click("#copy-link")
	p.choose("#question", "Download the file")
	work := arrived(t, downloads, "long.riposte")
	p.Expect("location.hash", "#v1.long")
	other := open(t, browsertest.Start(t), site, p.eval("location.href"))
	other.Expect(says("#question", "too long"), "true")
	other.choose("#question", "Cancel")
	other.Do(chromedp.SetUploadFiles(chromedp.CSS("#picker"), []string{save(t, "long.riposte", work)}))
	other.Expect(figures, seen)
}

func TestSiteStopsLongWork(t *testing.T) {
	t.Parallel()
	_, site := host(t)
	p := open(t, browsertest.Start(t), site, site+"/")
	p.settle()
	p.eval(`window.workers = new Set(), Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
		apply: (post, worker, message) => workers.add(worker) && worker !== window.deaf && post.apply(worker, message),
	})`)
	search := url.Values{"tab": {"tune"}, "search": {"a.hp=100..169", "b.hp=100..169"}, "target": {"a.share=50%"}}
	p.eval(fmt.Sprintf(`history.pushState(null, "", "?" + %q), dispatchEvent(new PopStateEvent("popstate"))`, lightHeavy+"&"+search.Encode()))
	p.Expect(text(share), "37.55%")
	p.click("#tune-start")
	p.Expect(element("#tune-progress")+".value > 0", "true")
	p.click("#tune-stop")
	p.Expect(text("#tune-stage"), "Stopped.")
	p.click("#tune-start")
	p.Expect(element("#tune-progress")+".value > 0", "true")
	p.retype(capBox, "8")
	p.Expect(text(share)+" + "+text("#tune-stage"), "47.75%Stopped.")

	// Only one search runs at a time, so this one shows that the others have really ended.
	for _, row := range []string{":first-child", ":last-child"} {
		p.retype("[data-list=search] .rows > "+row+" input", "19,20")
	}
	p.Expect(says("#tuning", "All 4 candidates"), "true")

	// A worker that no longer answers is replaced.
	p.eval("window.deaf = [...workers].at(-1)")
	p.retype(capBox, "9")
	p.click("#working button")
	p.Expect(says("#failure", "You stopped the work"), "true")
	p.retype(capBox, "7")
	p.Expect(text(share), "54.04%")
}
