package variants_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/configs"
	"riposte/engine"
)

const teamFile = `
stat("level", 1, grid = "1..5")
stat("hp", lambda me: 4 + 6 * me.level)
stat("grit", same_as("hp"))
stat("speed", lambda me: options.pace - me.weapon.weight, min = 0)
stat("stance", "high", choices = ["high", "low"])
stat("guard", lambda me: {"high": 1, "low": 2}[me.stance])
plan("strike", ["strike", "aid"])
option("pace", 9)
weapon("sword", weight = 2)
weapon("axe", weight = 4)
fighter("knight", level = 3, plan = "strike+strike", targeting = "weakest")
fighter("goblin", hp = 7)
fighter("ogre", hp = 30, weapon = "axe")
fighter("wolf")
fighter("man-at-arms")
fighter("xorn")
fighter("level")
fighter("St. Elmo +1")

def act(me, foe):
    count("attack")
    hurt(foe, 1)
`

func TestTeamSpellings(t *testing.T) {
	rules := load(t, teamFile)
	for given, want := range map[string]string{
		"":                                   "[[{ 1}]]",
		"b.count=100":                        "[[{ 100}]]",
		"b.team=ogre+4xgoblin":               "[[{ogre 1} {goblin 4}]]",
		"b.team=Ogre + 4 goblins":            "[[{ogre 1} {goblin 4}]]",
		"b.team=4*goblin+goblin x2+2 × wolf": "[[{goblin 6} {wolf 2}]]",
		"b.team=3 wolves+2 men at arms":      "[[{wolf 3} {man-at-arms 2}]]",
		"b.team=4 xorns+2xxorn+3xorn":        "[[{xorn 9}]]",
		"b.team=2xSt. Elmo +1+level":         "[[{St. Elmo +1 2} {level 1}]]",
		"b.team=4xgoblin then ogre":          "[[{goblin 4}] [{ogre 1}]]",
		"b.team=100xgoblin THEN 100 wolves":  "[[{goblin 100}] [{wolf 100}]]",

		"b.team=ogre+4xgoblin b.goblin.count=2":         "[[{ogre 1} {goblin 2}]]",
		"b.team=goblin+ogre b.goblins.count=0":          "[[{ogre 1}]]",
		"b.team=ogre b.goblin.count=3":                  "[[{ogre 1} {goblin 3}]]",
		"both.goblin.count=3":                           "[[{goblin 3}]]",
		"b.team=goblin+ogre+goblin b.goblin.count=4":    "[[{goblin 1} {ogre 1} {goblin 3}]]",
		"b.team=ogre+2xgoblin b.count=2":                "[[{ogre 1} {goblin 2} {ogre 1} {goblin 2}]]",
		"b.team=goblin then ogre b.goblin.count=5":      "[[{goblin 5}] [{ogre 1}]]",
		"b.team=goblin then ogre b.goblin.count=0":      "[[{ogre 1}]]",
		"both.team=wolf b.team=none a.St.Elmo-+1.hp=3 ": "[[{ 1}]]",
	} {
		m := resolve(t, rules, given)
		if got := fmt.Sprint(m.Teams(engine.B)); got != want {
			t.Errorf("%s: b is %s, want %s", given, got, want)
		}
		// What a result records of its settings must give the same matchup again.
		var recorded []configs.Setting
		for _, path := range m.Paths() {
			recorded = append(recorded, configs.Setting{Path: path, Value: m.Value(path).String()})
		}
		if again, err := rules.Resolve(recorded); err != nil || again.Key() != m.Key() {
			t.Errorf("%s: its own values give another matchup: %v", given, err)
		}
	}
}

func TestFighterPrecedence(t *testing.T) {
	rules := load(t, teamFile)
	given, want := "both.team=ogre", 30
	for _, path := range []string{"fighters.ogre.hp", "both.hp", "b.hp", "both.ogre.hp", "b.ogre.hp"} {
		wantValues(t, rules, given, fmt.Sprintf("b.ogre.hp=%d b.hp=%[1]d b.ogre.grit=%[1]d", want))
		want++
		given = fmt.Sprintf("%s=%d %s", path, want, given)
	}
	wantValues(t, rules, given, "b.ogre.hp=35 a.ogre.hp=34 fighters.ogre.hp=31 b.goblin.hp=33 b.goblin.count=0")

	for given, want := range map[string]string{
		"":                                 "a.hp=10 a.speed=7 a.guard=1 fighters.knight.hp=22 fighters.ogre.speed=5 a.team=none a.targeting=first fight.turns=sides",
		"a.level=4 options.pace=4":         "a.hp=28 a.grit=28 b.hp=10 b.speed=2",
		"a.level=4 both.hp=3":              "a.hp=3",
		"a.team=knight+goblin a.level=2":   "a.knight.hp=16 a.goblin.hp=7 a.hp=mixed a.level=2 a.level.level=2",
		"a.team=knight+goblin":             "a.knight.targeting=weakest a.goblin.targeting=first",
		"a.team=knight a.targeting=spread": "a.knight.targeting=spread b.targeting=first",

		"a.team=knight a.knight.weapon=axe weapons.axe.weight=6":      "a.knight.speed=3 a.knight.weapon.weight=6",
		"both.team=knight a.knight.weapon.weight=1 a.weapon.weight=5": "a.knight.speed=8 b.knight.speed=7",
	} {
		wantValues(t, rules, given, want)
	}
	if got := fmt.Sprint(rules.Followers("level"), rules.Fighters()[0]); got != "[hp grit] {knight [3 22 22 7 high 1 strike+strike sword 1] <nil>}" {
		t.Error(got)
	}
}

func TestWhatTheUserSetsBeatsDefaults(t *testing.T) {
	rules := load(t, teamFile+`defaults("a.team=knight b.team=goblin b.goblin.count=3 b.hp=5 b.goblin.hp=5 fight.turns=fighters")
defaults("options.pace=20 a.weapon.weight=1 fighters.knight.level=2")`)
	for given, want := range map[string]string{
		"":                       "a.team=knight b.team=3xgoblin b.goblin.hp=5 fight.turns=fighters a.speed=19 a.hp=16",
		"both.team=ogre":         "a.team=ogre b.team=ogre b.hp=5",
		"both.hp=9":              "b.hp=9",
		"fighters.goblin.hp=2":   "b.hp=2",
		"both.goblin.count=2":    "b.team=2xgoblin",
		"weapons.sword.weight=3": "a.speed=17",
		"fight.turns=sides":      "fight.turns=sides",
	} {
		wantValues(t, rules, given, want)
	}
}

func TestBadTeams(t *testing.T) {
	rules := load(t, teamFile)
	for given, want := range map[string]string{
		"b.team=ogre+4xgobln":                      `b.team has no fighter "gobln". Did you mean "goblin"?`,
		"b.team=ogre and wolf":                     "Join a team's fighters with +",
		"b.team=ogre+":                             "missing a fighter's name",
		"b.team=ogre then":                         "missing a fighter's name",
		"b.team=1d4 goblins":                       "plain whole number",
		"b.team=0xogre":                            "b's team is empty",
		"b.team=ogre b.ogre.count=0":               "b's team is empty",
		"b.team=60xogre+41xwolf":                   "the limit is 100",
		"b.team=99999999999999999999xogre":         "the limit is 100",
		"b.team=ogre+wolf b.count=51":              "would have 102 fighters",
		"a.team=ogre then wolf":                    "fights in a row go in b.team",
		"both.team=ogre then wolf":                 "fights in a row go in b.team",
		"b.team=ogre then wolf b.goblin.count=2":   "Name it in b.team",
		"b.orge.hp=3":                              `no fighter called "orge". Did you mean "ogre"?`,
		"b.ogre.levle=3":                           `Did you mean "b.ogre.level"?`,
		"ogre.hp=3":                                `Did you mean "fighters.ogre.hp"?`,
		"b.ogre=3":                                 "write b.ogre.count",
		"fighters.ogre.count=3":                    "as in b.ogre.count",
		"a.targeting=rules":                        "first, random, weakest, strongest, spread",
		"a.level=-1":                               "test.star:3:5: a.hp is worked out here unless it is set, but it must be at least 1",
		"b.team=ogre b.ogre.weapon.weight=10":      "b.ogre.speed is worked out here",
		"fighters.ogre.weapon.weight=heavy a.hp=1": "must be a whole number",
	} {
		if _, err := rules.Resolve(settings(t, given)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", given, want, err)
		}
	}
}

func TestBestKeepsTheFightersPlanLength(t *testing.T) {
	rules := load(t, teamFile)
	for given, want := range map[string]string{
		"a.plan=best":                                "plan:2 ",
		"a.plan=best both.plan=aid+aid+aid":          "plan:8 ",
		"a.team=knight a.plan=best":                  "plan:4 ",
		"a.team=wolf+ogre a.plan=best":               "plan:2 ",
		"a.team=knight+wolf a.plan=best":             "knight.plan:4 wolf.plan:2 ",
		"a.team=wolf a.plan=best a.wolf.plan=aid":    "",
		"a.team=wolf fighters.wolf.targeting=best":   "wolf.targeting:5 ",
		"a.stance=best a.targeting=best b.plan=best": "stance:2 targeting:5 ",
	} {
		got := ""
		for _, p := range resolve(t, rules, given).Undecided(engine.A) {
			got += fmt.Sprintf("%s:%d ", p.Name, len(p.Choices))
		}
		if got != want {
			t.Errorf("%s: undecided are %q, want %q", given, got, want)
		}
	}
}

func TestWhatAllStandsFor(t *testing.T) {
	rules := load(t, teamFile+"def choose_foe(me): return me")
	for path, want := range map[string]string{
		"b.team":           "[knight goblin ogre wolf man-at-arms xorn level St. Elmo +1]",
		"b.count":          "[1 2 3 4 5 6 7 8]",
		"fight.initiative": "[once each_round a b simultaneous]",
		"a.targeting":      "[rules first random weakest strongest spread]",
		"a.knight.plan":    "[strike+strike strike+aid aid+strike aid+aid]",
		"b.ogre.level":     "[1 2 3 4 5]",
	} {
		if _, p, err := rules.Param(path, configs.Place{}); err != nil || fmt.Sprint(p.All()) != want {
			t.Errorf("%s=all is %v, want %s: %v", path, p.All(), want, err)
		}
	}
}

func TestKeysTellTeamsApart(t *testing.T) {
	rules := load(t, teamFile)
	seen := map[string]string{}
	for _, alike := range [][]string{
		{"", "a.targeting=first fight.turns=sides fighters.ogre.hp=1"},
		{"b.team=2xwolf", "b.team=wolf b.count=2", "b.wolf.count=2 b.ogre.hp=1"},
		{"b.team=2xxorn"}, {"b.count=2"}, {"a.team=2xwolf"}, {"b.team=wolf then wolf"}, {"b.team=wolf+ogre"}, {"b.team=ogre+wolf"},
		{"a.targeting=random"}, {"b.targeting=random"}, {"fight.turns=fighters"},
	} {
		key := resolve(t, rules, alike[0]).Key()
		if other, twice := seen[key]; twice {
			t.Errorf("%q and %q have one key", other, alike[0])
		}
		seen[key] = alike[0]
		for _, other := range alike[1:] {
			if resolve(t, rules, other).Key() != key {
				t.Errorf("%q and %q have different keys", other, alike[0])
			}
		}
	}
	for given, want := range map[string]bool{"both.team=wolf+ogre": true, "a.team=wolf b.team=xorn": false, "a.targeting=spread": false, "a.team=wolf b.team=wolf then wolf": false} {
		if resolve(t, rules, given).IsMirror() != want {
			t.Errorf("%s: mirror should be %v", given, want)
		}
	}
}

func TestAFilesOwnNamesWin(t *testing.T) {
	rules := load(t, `
stat("hp", 3)
stat("Team", "red")
stat("targeting", 2)
defaults = {"blow": 1}
def fighter(me):
    return me.targeting
def each_round(me):
    count("ended")
def act(me, foe):
    pick = lambda n: n
    count("attack")
    hurt(foe, pick(fighter(me)) + defaults["blow"])
    each_round(me)
`)
	wantExact(t, rules, firstTurn+"a.targeting=0 a.team=blue", metrics{"a.damage": 1, "a.ended": 1})
	m := resolve(t, rules, "")
	if got := fmt.Sprintf("%q %v", m.Key(), m.Paths()); got != `"3\x00red\x002\x001\x003\x00red\x002\x001\x00once\x00100\x00" `+
		"[a.hp a.Team a.targeting a.count b.hp b.Team b.targeting b.count fight.initiative fight.max_rounds]" {
		t.Error(got)
	}
}
