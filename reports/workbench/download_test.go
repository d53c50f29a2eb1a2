package workbench_test

import (
	"image/png"
	"net/url"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/study"
	"riposte/configs"
	"riposte/internal/shell"
)

func TestEveryPlotSaysItsMethodAndDownloads(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	a := ask(t, site+"/results?"+lightHeavy+"&weapons.heavy.cap=8&pin=")
	want := strings.Fields("a.share weapons weapons-pinned length a.hit a.fumble a.crit a.damage rounds")
	if got := a.plots(); !slices.Equal(got, want) {
		t.Fatalf("plots are %v, want %v", got, want)
	}
	figures := a.HTML["share-plot"] + a.HTML["weapon-plots"] + a.HTML["curve-plots"]
	if got := find(figures, `class="method">(Exact)<`); len(got) != len(want) {
		t.Errorf("%d of %d plots say that they are exact", len(got), len(want))
	}
	for _, link := range find(figures, `href="([^"]*\.png[^"]*)"`)[:2] {
		if _, err := png.Decode(strings.NewReader(get(t, site+link, 200))); err != nil {
			t.Errorf("%s: %v", link, err)
		}
	}
	for i, link := range find(figures, `href="([^"]*\.csv[^"]*)"`) {
		if csv := get(t, site+link, 200); strings.Contains(csv, ",0.47748") != (i < 2) && i < 3 {
			t.Errorf("%s has the wrong numbers:\n%s", link, csv)
		}
	}
	get(t, site+"/download/nothing.png", 404)
	get(t, site+"/download/roll-over.star", 404)
}

func TestStudyAndCommandGiveThePagesNumbers(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it runs whole studies")
	}
	weapons := save(t, "my weapons.csv", "name,cap\nlong épée,11\n")
	for _, c := range []struct{ rules, weapons, now, pin, command string }{
		{"roll-over", "", lightHeavy + "&a.hp=3&b.hp=4&weapons.heavy.damage=" + url.QueryEscape("6d6>=5"), "b.weapon=heavy",
			"simulate duel roll-over a.hp=3 a.weapon=light b.hp=4 b.weapon=heavy 'weapons.heavy.damage=6d6>=5' --method exact"},
		{"roll-under", weapons, "fight.max_rounds=2&options.wounds=locations&a.weapon=" + url.QueryEscape("long épée"), "a.hp=14",
			"simulate duel roll-under 'a.weapon=long épée' fight.max_rounds=2 options.wounds=locations --method sample --duels 50000 --weapons " + shell.Quote(weapons)},
		{save(t, "my game.star", coinRules), "", "a.hp=3", "b.hp=2", "my game.star' a.hp=3 --method exact"},
	} {
		site := serve(t, c.rules, c.weapons)
		now, pin := ask(t, site+"/results?"+c.now), ask(t, site+"/results?"+c.pin)
		if got := find(now.HTML["command"], "(.+)"); len(got) != 1 || !strings.HasSuffix(got[0], c.command) {
			t.Errorf("the command is %q, want %s. %s", got, c.command, now.Error)
		}
		asked, err := configs.LoadStudy(save(t, "study.yaml", get(t, site+"/download/study.yaml?"+c.now+"&pin="+c.pin, 200)))
		if err != nil {
			t.Fatal(err)
		}
		if c.weapons != "" {
			asked.Sections = asked.Sections[:2] // the standard report of location wounds is slow
		}
		report, err := study.Run(t.Context(), analysis.NewLab(0, nil), asked, study.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		for i, page := range []answer{now, pin} {
			for _, metric := range []string{"a.share", "rounds"} {
				if got, want := report.Sections[i].Parts[0].Grid.Cells[0].Metric(metric).String(), page.shown(metric); got != want {
					t.Errorf("%s, %s: %s is %s, and %s on the page", c.rules, report.Sections[i].Title, metric, got, want)
				}
			}
		}
	}
}
