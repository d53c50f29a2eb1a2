package workbench_test

import (
	"encoding/json"
	"fmt"
	"html"
	"math"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"riposte/variants"
)

func TestNumbersFollowTheAddress(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	for query, want := range map[string]string{
		lightHeavy:                          "37.55%",
		lightHeavy + "&weapons.heavy.cap=8": "47.75%",
		lightHeavy + "&b.weapon.cap=7":      "54.04%",
		"B.Weapon=Heavy&both.weapon=light":  "37.55%",
		"rules=roll-under":                  "50.00%",
	} {
		a := ask(t, site+"/results?"+query)
		if got := a.shown("a.share"); got != want || !strings.Contains(a.HTML["score"], "Exact") {
			t.Errorf("%s: a.share is %s, want exactly %s", query, got, want)
		}
	}
	if got := ask(t, site+"/results?a.skill=6").Values["a.evasion"]; got != "6" {
		t.Errorf("evasion is %s, and should follow skill", got)
	}
}

func TestAFileWithOnlyACheck(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "lock.star", `stat("skill", 1, grid = "0..3")
stat("tools", record(bonus = 0))
def check(me):
    return "open" if roll("d10") + me.skill + me.tools.bonus >= 8 else "jammed"
`), "")
	if page := get(t, site+"/", 200); !strings.Contains(page, `id="set-a.tools.bonus"`) || strings.Contains(page, `id="set-a.hp"`) {
		t.Error("the controls should have the record's part, and no hit points")
	}
	a := ask(t, site+"/results?a.tools.bonus=2")
	if got := find(a.HTML["score"], `class="value">([^<]*)`); !slices.Equal(got, []string{"60.00%", "40.00%"}) {
		t.Errorf("the chances are %q. %s", got, a.Error)
	}
	if csv := get(t, site+"/download/check.csv?a.tools.bonus=2", 200); !strings.Contains(a.HTML["checks"], "80.00%") || !strings.Contains(csv, "jammed") {
		t.Errorf("there is no curve along skill in:\n%s\n%s", a.HTML["checks"], csv)
	}
}

func TestEndingsAreShownAndSought(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "gate.star", `stat("hp", 2)
def act(me, foe):
    if roll("d4") == 1:
        finish("held", winner = me)
    else:
        leave(me)
`), "")
	a := ask(t, site+"/results?fight.initiative=a")
	if got := find(a.HTML["cost"], `data-metric="[^"]*">([^<]*)`); !slices.Equal(got, []string{"25.00%", "0.750"}) || !slices.Contains(a.plots(), "ending.held") {
		t.Errorf("the endings are %q, and the plots %q. %s", got, a.plots(), a.Error)
	}
	for kind, want := range map[string]string{"ending.held": "a wins after 1 round: “held”.", "b.win": "Left: a."} {
		if log := ask(t, site+"/log?fight.initiative=a&kind="+kind); !strings.Contains(log.HTML["log"], want) {
			t.Errorf("%s: %s%s", kind, log.HTML["log"], log.Error)
		}
	}
}

func TestPinnedSettingsAreCompared(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	for query, want := range map[string]string{
		lightHeavy + "&weapons.heavy.cap=8&pin=a.weapon=light&pin=b.weapon=heavy": "+10.20 points",
		lightHeavy + "&pin=":               "-12.45 points",
		"pin=&weapons.heavy.cap=8":         "no change",
		"pin=&rules=starter&a.hp=14":       "no change",
		"pin=&rules=starter&both.skill=12": "no change",
	} {
		if got := find(ask(t, site+"/results?"+query).HTML["score"], `data-change="a.share">([^<]*)`); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: the change is %q, want %s", query, got, want)
		}
	}
}

func TestBadSettingsGiveNoNumbers(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	for query, control := range map[string]string{
		"a.hp=0": "a.hp", "a.hp=": "a.hp", "a.hp=5..9": "a.hp", "both.skill=x": "b.skill", "a.skil=3": "a.skil",
		"weapons.heavy.damage=1d": "weapons.heavy.damage", "pin=a.hp=0": "pin", "seed=4": "seed",
	} {
		for _, route := range []string{"/results?", "/log?", "/tune?"} {
			if a := ask(t, site+route+query); len(a.HTML) > 0 || a.Error == "" || a.Problems[control] == "" {
				t.Errorf("%s%s: want only a problem with %s, got %v", route, query, control, a)
			}
		}
		get(t, site+"/?"+query, 200)
		get(t, site+"/download/study.yaml?"+query, 400)
	}
	get(t, site+"/?a.hp=%zz", 400)
}

func TestAnyRuleFileWorks(t *testing.T) {
	t.Parallel()
	odd := strings.Replace(coinRules, "def act", `stat("size", "small", choices = ["small", "<b>big</b>"], grid = ["small", "<b>big</b>"])
stat("luck", 0.5, "<script>alert(1)</script>")
option("limit", None)
def act`, 1)
	slow := coinRules + `    count("attack")
    if roll("d100") == 1:
        hurt(foe, min([roll("d2") for _ in range(250)]))
`
	for _, c := range []struct{ name, rules, query, plots, says string }{
		{"bare", coinRules, "pin=", "a.share length rounds", "Exact"},
		{"nobody wins", coinRules, "options.odds=0&pin=", "a.share length rounds", "n/a"},
		{"odd settings", odd, "a.size=best&pin=", "a.share length rounds", "the best a.size is small"},
		{"very many dice", slow, "fight.initiative=a", "a.share length a.damage rounds", "Sampled"},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := serve(t, save(t, "game.star", c.rules), "")
			a := ask(t, site+"/results?"+c.query)
			if got := strings.Join(a.plots(), " "); got != c.plots || a.Error != "" {
				t.Errorf("plots are %q, want %q. %s", got, c.plots, a.Error)
			}
			all := fmt.Sprint(a.HTML, ask(t, site+"/log?"+c.query).HTML, get(t, site, 200))
			if !strings.Contains(all, c.says) || !strings.Contains(all, "Round 1") {
				t.Errorf("it never says %q, or logs no fight", c.says)
			}
			// An action fells with p = 1 - 0.5*0.99, and the first to act wins 1/(2-p) of the fights.
			var value, margin float64
			if fmt.Sscanf(a.shown("a.share"), "%f%% ±%f", &value, &margin); c.rules == slow && (margin > 3 || math.Abs(value-66.89) > margin) {
				t.Errorf("a's share is %s, which does not cover 66.89%%", a.shown("a.share"))
			}
			if strings.Contains(all, "<b>big") || strings.Contains(all, "<script>alert") {
				t.Error("text from the rule file is not escaped")
			}
		})
	}
}

func TestEverySettingHasAControl(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "")
	for _, name := range append(variants.Names(), variants.ExampleNames()...) {
		rules, _ := variants.Load(name)
		if len(rules.Fighters()) > 0 {
			continue // teams and named fighters are changed in the editor
		}
		want := slices.DeleteFunc(rules.Paths(), func(path string) bool {
			return strings.HasPrefix(path, "both.") || strings.Contains(path, ".weapon.")
		})
		m, _ := rules.Resolve(nil)
		for _, path := range slices.Clone(want) { // a record has one for each part
			for part := range m.Value(path).Parts() {
				want = append(slices.DeleteFunc(want, func(whole string) bool { return whole == path }), path+"."+part)
			}
		}
		conduct := []string{"play", "targeting"}
		for _, d := range rules.Decisions() {
			conduct = append(conduct, "never."+d.Name, "always."+d.Name)
		}
		for _, name := range conduct {
			if !slices.Contains(want, "a."+name) {
				want = append(want, "a."+name, "b."+name)
			}
		}
		page := get(t, site+"/?rules="+name, 200)
		got := find(page, `data-path="([^"]*)"`)
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s has controls for %v, want %v", name, got, want)
		}
		if !strings.Contains(page, `class="assumed"`) {
			t.Errorf("%s marks no assumption", name)
		}
	}
}

func TestRuleFileIsFollowed(t *testing.T) {
	t.Parallel()
	path := save(t, "coin.star", coinRules)
	site := serve(t, path, "")
	expect := func(share, mistake string) string {
		t.Helper()
		var status struct{ Version, Mistake string }
		json.Unmarshal([]byte(get(t, site+"/status", 200)), &status)
		if (mistake == "") != (status.Mistake == "") || !strings.Contains(status.Mistake, mistake) {
			t.Errorf("the mistake is %q, want %q", status.Mistake, mistake)
		}
		if got := ask(t, site+"/results?fight.initiative=a").shown("a.share"); !strings.Contains(got, share) {
			t.Errorf("a.share is %s, want %s", got, share)
		}
		return status.Version
	}
	first := expect("66.67%", "")
	save(t, path, strings.Replace(coinRules, `"odds", 2`, `"odds", 3`, 1))
	second := expect("80.00%", "")
	save(t, path, strings.Replace(coinRules, "hurt(foe, 1)", "hurt(foe, 1 1)", 1))
	if broken := expect("80.00%", "coin.star:5:"); first == second || broken != second {
		t.Errorf("versions are %s, %s and %s", first, second, broken)
	}
	os.Remove(path)
	expect("80.00%", "coin.star")
	save(t, path, strings.Replace(coinRules, "hurt(foe, 1)", "hurt(foe, 1 // (me.hp - 1))", 1))
	expect("coin.star:5:", "") // this one shows only in play
	save(t, path, coinRules)
	expect("66.67%", "")
}

// What a rule set remembers must not be spoilt by the requests that a drag abandons.
func TestAbandonedRequestsChangeNothing(t *testing.T) {
	t.Parallel()
	dragged, fresh := serve(t, "", ""), serve(t, "", "")
	var query string
	for limit := range 12 {
		query = fmt.Sprintf("/results?%s&weapons.heavy.cap=%d", lightHeavy, 5+limit%3)
		send(t, request(t, dragged+query)).Body.Close()
	}
	if got, want := ask(t, dragged+query), ask(t, fresh+query); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the answers differ. %s", got.Error)
	}
}

func TestTune(t *testing.T) {
	t.Parallel()
	site := serve(t, "", "") + "/tune?"
	a := ask(t, site+lightHeavy+"&weapons.heavy.cap=12&search=weapons.heavy.cap=5..14&target=a.share=50%25")
	if got := find(a.HTML["tuning"], `data-apply="([^"]*)"`); len(got) < 3 || got[0] != "weapons.heavy.cap=8" || a.Progress == nil {
		t.Errorf("candidates are %v, with progress %v. %s", got, a.Progress, a.Error)
	}
	command := "simulate tune roll-over a.weapon=light b.weapon=heavy weapons.heavy.cap=5..14 --target a.share=50%"
	if text := html.UnescapeString(a.HTML["tuning"]); !strings.Contains(text, "47.75%") || !strings.Contains(text, command) {
		t.Errorf("got %s", text)
	}

	// Left in place, a.hp would beat every both.hp that is tried.
	a = ask(t, site+"a.hp=3&search=both.hp=10,40&target=rounds=4..&across=a.weapon/b.weapon=light/heavy,light/medium")
	if got := find(a.HTML["tuning"], `data-apply="([^"]*)"`); len(got) == 0 || got[0] != "a.hp=40&a.weapon=light&b.hp=40&b.weapon=heavy" {
		t.Errorf("candidates are %v. %s %v", got, a.Error, a.Problems)
	}

	aim := "&target=" + url.QueryEscape("a.share=50%")
	for query, list := range map[string]string{
		aim: "search", "search=a.hp=5" + aim: "search", "search=a.hp=x..y" + aim: "search", "search=" + aim: "search",
		"search=a.hp=1..100&search=b.hp=1..100" + aim: "search", strings.Repeat("search=a.hp=1,2&", 9) + aim: "search",
		"search=a.hp=1,2": "target", "search=a.hp=1,2&target=a.shar=1": "target", "search=a.hp=1,2&across=nope=1" + aim: "across",
	} {
		if a := ask(t, site+query); len(a.Problems) != 1 || a.Problems[list] == "" || len(a.HTML) > 0 {
			t.Errorf("%s: want a problem with %s, got %v", query, list, a)
		}
	}
}

func TestControlsStartFromTheFilesDefaults(t *testing.T) {
	t.Parallel()
	page := get(t, serve(t, save(t, "game.star", coinRules+`defaults("b.hp=4 options.odds=3 fight.initiative=a")`), ""), 200)
	for path, want := range map[string]string{"a.hp": "1", "b.hp": "4", "options.odds": "3", "fight.initiative": "a"} {
		if got := find(page, `data-path="`+path+`" data-default="([^"]*)"`); !slices.Equal(got, []string{want}) {
			t.Errorf("%s starts from %q, want %s", path, got, want)
		}
	}
}
