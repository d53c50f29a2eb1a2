package variants_test

import (
	"context"
	"strings"
	"testing"

	"riposte/engine"
)

// acting makes a rule file from declarations and the body of act, which counts an attack.
func acting(top, body string) string {
	return "stat('hp', 10)\n" + top + "\ndef act(me, foe):\n    count('attack')\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

// Every expected value here is worked by hand.
func TestWords(t *testing.T) {
	const locations = "location('head', hp = lambda me: me.hp // 2)\nlocation('arm', hp = 2)\nlocation('leg')"
	for name, c := range map[string]struct {
		rules, settings string
		want            metrics
	}{
		"count for the foe, and several times": {acting("", "count('seen', foe)\ncount('step', times = roll('d4') - 1)\ncount('step', me, times = 2)"),
			firstTurn + "b.count=2", metrics{"b.seen_per_duel": 1, "a.seen_per_duel": 2, "a.step": 3.5}},
		"an event that never happens":    {acting("", "if me.hp > 99: count('giant')"), firstTurn, metrics{"a.giant": 0}},
		"event names worked out":         {acting("", "count('face_%d' % roll('d4'))"), firstTurn, metrics{"a.face_3": 0.25}},
		"count under another name":       {acting("tally = count", "tally('hit')"), firstTurn, metrics{"a.hit": 1}},
		"a table":                        {acting("", "hurt(foe, roll({1: 3, 5: 1, 9: 0}))"), firstTurn, metrics{"a.damage": 2}},
		"a rolled function with effects": {acting("def f(who, n):\n    hurt(who, n)\n    return [roll('d2')]", "hurt(foe, roll(f, foe, n = 2, label = 'x')[0])"), firstTurn, metrics{"a.damage": 3.5}},
		"a rolled function":              {acting("def f(n): return (roll('d6') > n, 'x')", "if roll(f, 2)[0] and roll(f, 3)[0]: count('hit')"), firstTurn, metrics{"a.hit": 1.0 / 3}},
		"mean and highest":               {acting("", "hurt(foe, highest('1d6+1d6-1d4'))\ncount('m', times = mean('2d20kh1 + 5') * 1000)"), firstTurn, metrics{"a.damage": 11, "a.m": 18825}},
		"advantage":                      {acting("", "hurt(foe, roll('2d20kh1 + 5'))"), firstTurn, metrics{"a.damage": 18.825}},
		"percentile dice":                {acting("", "hurt(foe, roll('d%'))"), firstTurn, metrics{"a.damage": 50.5, "a.wound": 1}},
		"rounding":                       {acting("", "hurt(foe, round(2.5) * 1000 + floor(0.1 * 30) * 100 + ceil(1.1 * 10) - round(-0.5))"), firstTurn, metrics{"a.damage": 3312}},
		"sum counts what is true":        {acting("", "hurt(foe, sum([roll('d6') > 4 for i in range(3)]))"), firstTurn, metrics{"a.damage": 1}},
		"a whole fraction":               {acting("", "hurt(foe, 6 / 2)"), firstTurn, metrics{"a.damage": 3}},
		"negative damage does not heal":  {acting("", "hurt(foe, 5)\nhurt(foe, 2 - 7)"), "fight.initiative=a", metrics{"a.win": 1, "rounds": 2, "a.damage": 5}},
		"nobody can be hurt":             {acting("", "hurt(foe, roll('d6') - 7)"), "", metrics{"unfinished": 1, "rounds": 100, "a.wound": 0}},
		"both fall at once":              {acting("", "hurt(foe, 10)\nhurt(me, 10)"), "", metrics{"draw": 1, "rounds": 1}},
		"both fall in one round":         {acting("", "hurt(foe, 5)"), "fight.initiative=simultaneous", metrics{"draw": 1, "rounds": 2}},
		"drop":                           {acting("", "drop(foe if roll('d4') > 1 else me)"), "fight.initiative=a", metrics{"a.win": 0.75, "b.win": 0.25, "a.damage": 0}},
		"a location runs out":            {acting(locations, "hurt(foe, 1, at = 'head')"), "fight.initiative=b", metrics{"b.win": 1, "rounds": 5}},
		"locations are kept apart":       {acting(locations, "hurt(foe, 1, at = 'arm' if foe.hp_left in (10, 7) else 'head')"), "", metrics{"rounds": 4}},
		"a location with no limit":       {acting(locations, "hurt(foe, 1, at = 'leg')"), "", metrics{"rounds": 10}},
		"hp_left":                        {acting("", "hurt(foe, ceil(foe.hp_left / 2))"), "", metrics{"rounds": 4}}, // 10, 5, 2, 1
		"hp_left within an action":       {acting("", "hurt(foe, 4)\ncount('left', times = foe.hp_left)"), firstTurn, metrics{"a.left": 6}},
		"hp_left through getattr":        {acting("", "hurt(foe, getattr(foe, 'hp_left', 1))"), "", metrics{"rounds": 1}},
		"marks are each fighter's own":   {acting("mark('rage', lambda me: me.hp // 10)", "hurt(foe, me.rage)\nme.rage += 1"), "fight.initiative=a", metrics{"rounds": 4, "a.damage": 2.5, "b.damage": 2}},
		"a mark on the foe":              {acting("mark('stunned', False)", "if not me.stunned:\n    foe.stunned = True\n    hurt(foe, 1)"), "fight.initiative=b b.hp=1", metrics{"b.win": 1}},
		"a shared mark": {acting("option('heat', 1)\nmark('heat', lambda me: options.heat, shared = True)", "hurt(foe, me.heat)\nfoe.heat += 1"),
			"fight.initiative=a", metrics{"b.win": 1, "rounds": 3, "a.damage": 3, "b.damage": 4}}, // 1+3+5 against 2+4+6
		"start_round": {acting("def start_round(me): hurt(me, 3)", "pass"), "a.hp=13", metrics{"a.win": 1, "rounds": 4, "a.attack_per_duel": 3}},
		"a plan": {acting("plan('jab+jab', ['jab', 'guard'])", "if me.action == 'jab' and 'guard' not in foe.plan: hurt(foe, me.action_number)"),
			firstTurn + "a.plan=guard+jab", metrics{"a.attack_per_duel": 2, "a.damage": 1, "b.damage": 0}},
		// Of 16 pairs of d4s, +1 wins 10 and ties 3, which the coin splits.
		"initiative":            {acting("stat('speed', 0)\ndef initiative(me): return roll('d4') + me.speed", "drop(foe)"), "a.speed=1", metrics{"a.win": 11.5 / 16}},
		"initiative overridden": {acting("def initiative(me): return me.hp", "drop(foe)"), "a.hp=20 fight.initiative=b", metrics{"b.win": 1}},
		"an exchange": {"stat('hp', 2)\ndef exchange(a, b):\n    count('attack')\n    count('hit', a)\n    hurt(b, 1)\n",
			"", metrics{"a.win": 1, "rounds": 2, "b.attack_per_duel": 2, "a.hit": 1, "b.hit": 0}},
		"a group": {acting("", "hurt(foe, 7)"), "fight.initiative=a a.hp=50 b.count=2", metrics{"a.win": 1, "rounds": 4, "b.attack_per_duel": 4}},
	} {
		t.Run(name, func(t *testing.T) { wantExact(t, load(t, c.rules), c.settings, c.want) })
	}
}

func TestLogNotes(t *testing.T) {
	rules, err := resolve(t, load(t, `
stat("hp", 1)
mark("winded", False)
mark("range", 2, shared = True)
weapon("axe", damage = "2d1+1")

def blow(dice):
    return roll(dice)

def act(me, foe):
    roll("d1")
    roll({"head": 3}, label = "where")
    print("swings the", me.weapon, 1.5, None)
    foe.winded = True
    me.winded = False
    me.range = 1
    hurt(foe, roll(blow, me.weapon.damage, label = "damage"))
`), "fight.initiative=b").Rules()
	if err != nil {
		t.Fatal(err)
	}
	story, err := engine.Tell(context.Background(), rules, 1)
	if err != nil {
		t.Fatal(err)
	}
	var notes []string
	for _, line := range story.Moments[0].Lines {
		if line.Kind == engine.NoteLine {
			notes = append(notes, line.Text)
		}
	}
	wantInOrder(t, strings.Join(notes, "\n"),
		"line 11: d1 gives 1\nwhere: d3 gives ", ", head\nswings the axe 1.5 none\na's winded is now true\nrange is now 1\nline 8: 2d1+1 gives 3")
}
