package reports_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"riposte/analysis"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/reports"
	"riposte/reports/internal/browsertest"
)

// A designer mails index.html by itself, and it is read on a phone.
func TestReportStandsAloneInABrowser(t *testing.T) {
	t.Parallel()
	tab := browsertest.Start(t)
	asked, err := study.Load("roll-over")
	if err != nil {
		t.Fatal(err)
	}
	frail := []configs.Setting{{Path: "both.hp", Value: "6"}} // which are soon solved
	report, err := study.Run(t.Context(), analysis.NewLab(0, nil), asked, study.Overrides{Set: frail, Duels: 2000})
	if err != nil {
		t.Fatal(err)
	}
	folder, alone := filepath.Join(t.TempDir(), "report"), filepath.Join(t.TempDir(), "index.html")
	if _, _, err := reports.WriteReport(t.Context(), folder, report, reports.Run{Command: "simulate report roll-over both.hp=6 --duels 2000"}, 0); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(filepath.Join(folder, "index.html"), alone); err != nil {
		t.Fatal(err)
	}
	address := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(alone), "/")}).String()

	tab.Phone()
	tab.Do(chromedp.Navigate(address))
	tab.Expect("document.images.length >= 8", "true")
	tab.Expect("[...document.images].filter((i) => !i.complete || i.naturalWidth === 0).length", "0")
	tab.Expect("[...document.images].filter((i) => i.alt.length < 20).length", "0")
	tab.ExpectNoSidewaysScroll()
	tab.Expect("[...document.querySelectorAll('td')].filter((c) => c.getBoundingClientRect().right > innerWidth).length", "0")
	tab.Expect("[...document.querySelectorAll('figure')].filter((f) => !f.querySelector(':scope > p:not(.note), .finding') || !f.querySelector('code')).length", "0")
	tab.Expect("[...document.links].filter((a) => !a.href.startsWith('data:') && !document.getElementById(a.hash.slice(1))).length", "0")

	// What a finding rests on is folded away on a screen, and open on paper.
	const shown = "document.querySelector('.finding > p').checkVisibility()"
	tab.Expect(shown, "false")
	tab.Paper()
	tab.Expect(shown, "true")

	requests := tab.Requests()
	if len(requests) == 0 {
		t.Error("no request was heard, not even for the page")
	}
	for _, asked := range requests {
		if asked != address && !strings.HasPrefix(asked, "data:") {
			t.Errorf("the page fetched %s", asked)
		}
	}
	if errs := tab.Errors(); len(errs) > 0 {
		t.Errorf("errors in the page: %q", errs)
	}
}
