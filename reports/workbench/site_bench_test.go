package workbench_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"riposte/reports/internal/browsertest"
)

// untilFresh waits for a part of the page to be up to date, and gives the time by the page's clock.
const untilFresh = `(part) => new Promise((done) => {
	const look = () => document.querySelector("#file-name").textContent && !document.querySelector(part + ".stale") && done(performance.now());
	new MutationObserver(look).observe(document.body, { subtree: true, attributeFilter: ["class"] });
	look();
})`

// BenchmarkSite times the static site beside the native workbench, in a
// browser: the first result in a new profile, and a slider's delay.
func BenchmarkSite(b *testing.B) {
	_, static := host(b)
	for _, name := range []string{"native", "site"} {
		b.Run(name, func(b *testing.B) {
			times := map[string][]float64{}
			for b.Loop() {
				site := static
				if name == "native" {
					site = serve(b, "", "")
				}
				p := open(b, browsertest.Start(b), site, site+"/")
				note := func(what, script string) {
					ms, _ := strconv.ParseFloat(p.eval(script), 64)
					times[what] = append(times[what], ms)
				}
				note("first-result", "("+untilFresh+`)("#score")`)
				p.settle()
				for skill := 4; skill <= 9; skill++ {
					note("numbers", fmt.Sprintf(`((slider) => {
						slider.value = %d;
						window.start = performance.now();
						slider.dispatchEvent(new Event("input", { bubbles: true }));
						window.plots = (%s)("#weapon-plots");
						return (%[2]s)("#score").then((now) => now - start);
					})(document.getElementById("slide-b.skill"))`, skill, untilFresh))
					note("all-plots", "plots.then((now) => now - start)")
					p.settle()
				}
				p.eval(`location.href = "about:blank"`)
			}
			b.ReportMetric(0, "ns/op")
			for what, all := range times {
				slices.Sort(all)
				b.ReportMetric(all[len(all)/2], what+"-ms")
			}
		})
	}
}
