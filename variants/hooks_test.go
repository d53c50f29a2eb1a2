package variants_test

import (
	"fmt"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/configs"
)

// wantBothWays holds the solver and the player to the same values.
func wantBothWays(t *testing.T, text, set string, want metrics) {
	t.Helper()
	rules := load(t, text)
	wantExact(t, rules, set, want)
	sampled, _ := duel(t, analysis.Question{Rules: rules, Set: settings(t, set), Method: configs.Sample, Duels: 20_000, Costs: true})
	wantNear(t, sampled, want)
}

// Nobody strikes until the gap is closed, and a is sure to win in that round.
const closing = `
stat("hp", 1)
fighter("x")
defaults("a.team=3xx b.team=3xx fight.initiative=a")
mark("gap", 12, shared = True)
def act(me, foe):
    if me.gap == 0:
        hurt(foe, 1)
`

func TestASharedMarkMovesOnceARound(t *testing.T) {
	for name, hook := range map[string]string{
		"each_round":        "def each_round(a, b):\n    a.gap = max(0, a.gap - 1)",
		"by a helper":       "def close(f): f.gap -= 1\neach_round = lambda a, b: close(b)",
		"one fighter":       "defaults('a.lead=true')\nstat('lead', False)\ndef start_round(me):\n    if me.lead and me.number == 1:\n        me.gap -= 1",
		"the others return": "defaults('a.lead=true')\nstat('lead', False)\ndef start_round(me):\n    if not me.lead or me.number > 1:\n        return\n    me.gap -= 1",
		"a latch":           "mark('last', 0, shared = True)\ndef start_round(me):\n    if me.last != fight.round:\n        me.last = fight.round\n        me.gap -= 1",
		"set outright":      "def start_round(me):\n    me.gap = min(me.gap, 12 - fight.round)",
	} {
		t.Run(name, func(t *testing.T) { wantBothWays(t, closing+hook, "", metrics{"rounds": 12, "a.win": 1}) })
	}
	wantBothWays(t, closing+"def start_round(me):\n    if me.standing:\n        me.gap -= 1", "", metrics{"rounds": 2})
}

func TestHooksThatRunOnce(t *testing.T) {
	const rules = `
stat("hp", 3)
fighter("x")
fighter("y")
defaults("a.team=x+y b.team=y+x")
mark("gap", 0, shared = True)
def start_fight(a, b):
    count("opening")
    count("first " + a.name + b.name, a, times = fight.round)
    a.gap = roll("d4")
def each_round(a, b):
    a.gap -= 1
    count("storm", b)
    if a.gap == 0:
        for f in b.team:
            hurt(f, 3)
def start_round(me):
    count("late" if me.gap < 0 else "early", me)
def act(me, foe):
    count("attack")
`
	for _, order := range []string{"", "fight.initiative=at_once", "fight.initiative=simultaneous", "fight.turns=fighters", "fight.turns=alternate"} {
		// The storm ends the fight in round d4, before anything else happens in it. No fighter deals its damage.
		wantBothWays(t, rules, order, metrics{
			"a.win": 1, "rounds": 2.5, "a.opening_per_duel": 1, "b.opening_per_duel": 1, "a.first xy_per_duel": 1,
			"b.storm_per_duel": 2.5, "a.storm_per_duel": 0, "a.early_per_duel": 3, "a.late_per_duel": 0, "b.attack_per_duel": 3,
			"b.damage_taken": 6, "a.x.damage_per_duel": 0,
		})
	}
	wantBothWays(t, rules, "b.team=y then x", metrics{"rounds": 5, "a.opening_per_duel": 2, "a.first xy_per_duel": 1, "a.first xx_per_duel": 1})
}

func TestAFightCanEndAsItStarts(t *testing.T) {
	const ambush = `
stat("hp", 1)
def start_fight(a, b): hurt(a if roll("d4") == 1 else b, 1)
def each_round(a, b): count("round")
def act(me, foe): count("attack")
`
	wantBothWays(t, ambush, "", metrics{"a.win": 0.75, "rounds": 1, "a.round_per_duel": 0, "a.attack_per_duel": 0})
}

func TestAFallenLeaderKeepsItsMarks(t *testing.T) {
	const rules = `
stat("hp", 1)
mark("curse", 0)
def each_round(a, b): count("cursed", a, times = b.curse)
def act(me, foe):
    if me.count == 1 and fight.round == 1:
        foe.curse = roll("d3")
        hurt(foe, 1)
`
	wantBothWays(t, rules, "b.count=2 fight.max_rounds=3", metrics{"a.cursed_per_duel": 4})
}

func TestAHookByAnyMeans(t *testing.T) {
	const base = "stat('hp', 6)\nmark('turns', 0)\ndef tick(me): count('tick')\n"
	for text, ticks := range map[string]float64{
		"end_turn = lambda me: tick(me)\ndef act(me, foe): pass":                    1,
		"end_turn = tick\ndef act(me, foe): tick(me)":                               2,
		"def end_turn(me): tick(me)\nstart_turn = end_turn\ndef act(me, foe): pass": 2,
		"rest = 3\ndef act(me, foe): count('tick', times = rest)":                   3,
		"def each_round(me): tick(me)\ndef act(me, foe): each_round(me)":            1,
		"def start_round(me): tick(me)\ndef act(me, foe): start_round(me)":          2,
		"def _after_blow(me): tick(me)\ndef act(me, foe): tick(me)":                 1,
	} {
		wantBothWays(t, base+text, firstTurn, metrics{"a.tick_per_duel": ticks})
	}
}

func TestTheUsualRoundLimitIsForEachFight(t *testing.T) {
	const slog = "stat('hp', 60)\nfighter('orc')\nfighter('hero', hp = 1000)\ndef act(me, foe): hurt(foe, 1)\n"
	const three = "a.team=hero b.team=orc then orc then orc "
	wantBothWays(t, slog, three, metrics{"a.win": 1, "rounds": 180})
	wantBothWays(t, slog, three+"fight.max_rounds=100", metrics{"unfinished": 1, "rounds": 100})
	wantBothWays(t, slog+"defaults('fight.max_rounds=100')", three, metrics{"unfinished": 1, "rounds": 100})
}

func TestWhatTheManualSettles(t *testing.T) {
	// One who is dropped keeps its hit points until the function is over.
	const dropping = `
stat("hp", 5)
def act(me, foe):
    drop(foe)
    count("seen", times = foe.hp_left + (0 if foe.standing else 100))
def end_turn(me): count("later", times = me.foes[0].team[0].hp_left)
`
	wantBothWays(t, dropping, firstTurn+"b.count=2", metrics{"a.seen_per_duel": 105, "a.later_per_duel": 0})

	// b has 4 of 10, heals 5 and is dealt 8 or 9. The healing comes first whoever is played first, and no damage is spared.
	const healing = `
stat("hp", 10)
stat("blow", 0)
def start_fight(a, b): hurt(b, 6)
def act(me, foe):
    hurt(foe, me.blow)
    heal(me, 5)
`
	const atOnce = "fight.initiative=at_once fight.max_rounds=1 "
	wantBothWays(t, healing, atOnce+"a.blow=8", metrics{"b.hp_left": 1})
	wantBothWays(t, healing, atOnce+"a.blow=9", metrics{"a.win": 1})

	// b's first fighter is felled in round 1 and still acts in it. It has fallen_turn in rounds 2 and 3.
	const falling = `
stat("hp", 1)
def act(me, foe):
    count("attack")
    if me.count == 1 and fight.round == 1:
        hurt(foe, 1)
def fallen_turn(me): count("down")
`
	for _, order := range []string{"simultaneous", "at_once"} {
		wantBothWays(t, falling, "b.count=2 fight.max_rounds=3 fight.initiative="+order, metrics{"b.attack_per_duel": 4, "b.down_per_duel": 2})
	}
}

func TestOwnStandingUnderSimultaneousPointsToAtOnce(t *testing.T) {
	rules := load(t, "stat('hp', 1)\ndef act(me, foe):\n    count('attack')\n    if me.standing:\n        hurt(foe, 1)\n")
	_, warnings := duel(t, analysis.Question{Rules: rules, Set: settings(t, "fight.initiative=simultaneous"), Duels: 100})
	wantInOrder(t, warnings, "test.star:4", "fight.initiative=at_once")
}

// a's one blow takes all of b's 3 hit points. As hooks, each_round would first fell a, and payoff would be refused for counting.
func TestAFileKeepsItsOwnFunctionOfAHooksName(t *testing.T) {
	for _, head := range []string{"each_round(a, b)", "start_fight(a, b)", "payoff(me, result)"} {
		name, params, _ := strings.Cut(strings.TrimSuffix(head, ")"), "(")
		first, _, _ := strings.Cut(params, ",")
		rules := fmt.Sprintf("stat('hp', 3)\ndef %s:\n    count('attack')\n    hurt(%s, 3)\ndef act(me, foe):\n    %s(foe, me)\n", head, first, name)
		wantExact(t, load(t, rules), "fight.initiative=a", metrics{"a.win": 1, "rounds": 1})
	}
}
