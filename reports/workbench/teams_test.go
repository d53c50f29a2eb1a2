package workbench_test

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// In partyRules every blow lands and a goes first, so each figure is a sum by hand. The knight
// fells a rat a round, and the rest bite it: of n rats, n(n-1)/2 times. So it beats 4, and 5 fell it.
const partyRules = `stat("hp", 4)
stat("blow", 3)
fighter("knight", hp = 10)
fighter("rat", hp = 2, blow = 1)
fighter("viper", hp = 1, blow = 10)
defaults("a.team=knight b.team=3xrat fight.initiative=a")
def act(me, foe):
    count("attack")
    count("hit")
    hurt(foe, me.blow)
`

const skirmish = "../../analysis/testdata/encounters/skirmish.star"

func TestEncounterShowsItsSidesAndItsCost(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "party.star", partyRules), "")
	got := ask(t, site+"/results?b.rat.count=4&pin=")
	if left := find(got.HTML["cost"], `data-metric="a.hp_left">([^<]*)`); len(left) != 1 || !strings.HasPrefix(left[0], "4") {
		t.Errorf("the knight has %q left of 10, after 6 bites. %s", left, got.Error)
	}
	if change := find(got.HTML["cost"], `data-change="a.hp_left">([^<]*)`); len(change) != 1 || !strings.Contains(change[0], "3") {
		t.Errorf("the fourth rat costs %q, want 3", change)
	}
	if counts := find(got.Lineup, `id="count-[^"]*" value="(\d+)"`); !slices.Equal(counts, []string{"1", "4"}) {
		t.Errorf("the sides have %v", counts)
	}

	// It beats up to four rats, and no more.
	if wins := find(get(t, site+"/download/team-foes.csv", 200), `a wins,(\d+,\d)`); !slices.Equal(wins, strings.Fields("1,1 2,1 3,1 4,1 5,0 6,0")) {
		t.Errorf("along the number of rats, a wins %v", wins)
	}

	// A side whose fighters differ has no one value, and the sides stay in sight beside a bad setting.
	got = ask(t, site+"/results?b.team=rat%2Bviper&a.knight.hp=many")
	if names := find(got.Lineup, `data-fighter="(\w+)"`); got.Problems["a.knight.hp"] == "" || !slices.Equal(names, []string{"knight", "rat", "viper"}) {
		t.Errorf("the sides have %v, with problems %v", names, got.Problems)
	}
	if hp, given := got.Values["b.hp"]; !given || hp != "" || got.Values["b.viper.hp"] != "1" {
		t.Errorf("the values are %v", got.Values)
	}
}

func TestEncounterIsSharpenedToItsCommandsNumbers(t *testing.T) {
	t.Parallel()
	site := serve(t, skirmish, "")
	var methods []string
	got := askEach(t, site+"/results", func(line answer) { methods = append(methods, find(line.HTML["score"], `"method">([^<]*)`)...) })
	if len(methods) != 2 || !strings.HasSuffix(methods[0], "so far") || strings.Contains(methods[1], "so far") {
		t.Fatalf("the figures came as %q. %s", methods, got.Error)
	}
	duels := find(got.HTML["command"], `--duels (\d+)`)
	if len(duels) != 1 || !strings.Contains(strings.ReplaceAll(methods[1], ",", ""), " "+duels[0]+" ") || got.HTML["warnings"] != "" {
		t.Errorf("%q is not what %q asks for. Warnings: %s", methods[1], got.HTML["command"], got.HTML["warnings"])
	}
}

func TestLogFindsAFall(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "party.star", partyRules), "") + "/log?"
	// The viper fells the first knight, and the second has then struck the rat: it goes on to win.
	got := ask(t, site+"kind=fall-win&a.team=2xknight&b.team="+url.QueryEscape("2xrat+viper"))
	for _, want := range []string{"viper hits knight 1 for 10: knight 1 falls", "a wins after 2 rounds", "Down: knight 1."} {
		if !strings.Contains(got.HTML["log"], want) {
			t.Errorf("the log lacks %q: %s%s", want, got.HTML["log"], got.Error)
		}
	}
	if got := ask(t, site+"kind=fall.viper"); got.Error != "neither side has any viper" {
		t.Errorf("a search for one who is not there gave %q", got.Error)
	}
	if got := ask(t, site+"kind=fall&fight=3&seek=previous"); !strings.Contains(got.Error, "no earlier") {
		t.Errorf("three rats never fell the knight, but: %s%s", got.HTML["log"], got.Error)
	}
}

func TestPointsAreForThePartyAsItIsSet(t *testing.T) {
	t.Parallel()
	// The twins are alike, so their points are, whatever teams are set.
	rules := strings.Replace(coinRules, `"hp", 1)`, "\"hp\", 1)\nfighter(\"left\", hp = 2)\nfighter(\"right\", hp = 2)", 1)
	site := serve(t, save(t, "twins.star", rules), "")
	got := ask(t, site+"/points?a.team=left&a.left.count=3&b.team=right&base=left%3D100")
	page := got.HTML["pricing"]
	if points, _ := strconv.ParseFloat(append(find(page, `>right</td><td[^>]*>([^<]*)`), "")[0], 64); points < 93 || points > 107 {
		t.Errorf("one twin has 100 points, and the other %v. %s", points, got.Error)
	}
	if !strings.Contains(page, "Points of foes for 3xleft") || !strings.Contains(page, "--for 3xleft --base left=100 --quick") {
		t.Errorf("the table or its command is not for the party: %s", page)
	}
	if got := ask(t, site+"/points?rows=a.hp%3D1..2"); !strings.Contains(got.Error, "add a fighter") {
		t.Errorf("rows with no party gave %q", got.Error)
	}
	if got := ask(t, serve(t, "", "")+"/points"); !strings.Contains(got.HTML["pricing"], "need at least two") {
		t.Errorf("rules with no fighters gave %v", got)
	}
}

func TestCSVForExcelKeepsItsLabels(t *testing.T) {
	t.Parallel()
	site := serve(t, save(t, "blades.star", "weapon(\"épée\", edge = 1)\nweapon(\"club\", edge = 2)\n"+coinRules), "")
	if got := ask(t, site+"/results"); !strings.Contains(got.HTML["weapon-plots"], "weapons.excel.csv") || strings.Contains(got.HTML["share-plot"], "excel") {
		t.Errorf("only the plot with an accent needs a file for Excel. %s", got.Error)
	}
	if plain := get(t, site+"/download/weapons.csv", 200); get(t, site+"/download/weapons.excel.csv", 200) != "\ufeff"+plain {
		t.Error("the file for Excel is not the plain one with a byte-order mark")
	}
}
