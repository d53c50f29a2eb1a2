package variants_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/engine"
	"riposte/variants"
)

// stage has fighters who do what their stats say in the round "when", and otherwise deal "blow".
const stage = `
stat("hp", 9)
stat("blow", 0)
stat("speed", 0)
stat("when", 1)
stat("does", "nothing")
stat("during", "act")
fighter("x", speed = 5)
fighter("y", speed = 4)
fighter("p", speed = 3)
fighter("q", speed = 2)
fighter("imp", speed = 9, hp = 2)
fighter("bat", speed = 8, hp = 1)
defaults("a.team=x+y b.team=p+q fight.max_rounds=2")

def cue(me, hook):
    if hook != me.during or fight.round != me.when:
        return
    if me.does == "leave":
        leave(me)
        hurt(me, 3)
        drop(me)
    elif me.does == "call":
        hurt(join(me, "bat"), 0)
        hurt(join(me, "imp"), 1)
        count("last_%d_of_%d" % (me.team[-1].number, len(me.team)))
    elif me.does == "win":
        finish("won_by_" + me.name, winner = me)
        finish("second")
    elif me.does == "draw":
        finish("second")

def initiative(me):
    cue(me, "initiative")
    return me.speed

def start_round(me):
    cue(me, "start_round")

def act(me, foe):
    count("attack")
    hurt(foe, me.blow)
    cue(me, "act")

def end_round(me):
    cue(me, "end_round")

def rest(me):
    heal(me, 1)
`

// actors lists who acted in a logged fight, with a bar between rounds.
func actors(t *testing.T, rules *variants.RuleSet, given string) string {
	t.Helper()
	log, err := analysis.NewLab(0, nil).Log(t.Context(), analysis.Ask(analysis.Question{Rules: rules, Set: settings(t, given)}))
	if err != nil {
		t.Fatal(err)
	}
	rounds := make([]string, log.Rounds)
	for _, m := range log.Moments {
		if m.Hook == engine.Act {
			rounds[m.Round-1] += log.Cast[m.Who].Name[:1]
		}
	}
	return strings.Join(rounds, "|")
}

func TestComingsAndGoingsByHand(t *testing.T) {
	t.Parallel()
	rules := load(t, stage)
	for _, c := range []struct {
		given, order string
		want         metrics
	}{
		{"a.x.does=leave b.blow=1", "xypq|ypq", metrics{"a.left": 1, "a.fallen": 0, "a.hp_left": 14, "b.damage_per_duel": 4}},
		{"a.does=leave", "xy", metrics{"b.win": 1, "a.left": 2, "a.hp_left": 18}},
		{"both.does=leave both.during=end_round", "xypq", metrics{"draw": 1, "b.left": 2}},
		{"a.x.does=leave a.during=start_round fight.initiative=simultaneous", "ypq|ypq", nil},
		{"b.p.does=leave a.blow=3 fight.initiative=at_once", "xypq|xyq", metrics{"b.p.left": 1, "b.p.hp_left": 3}},
		{"b.p.does=leave a.blow=5 fight.initiative=at_once fight.max_rounds=1", "xypq", metrics{"b.left": 0, "b.fallen": 1}},

		{"a.x.does=call", "xypq|xybipq", metrics{"a.joined": 2, "a.imp.joined": 1, "a.hp_left": 20, "a.last_4_of_4_per_duel": 1, "b.joined": 0}},
		{"a.y.does=leave a.y.during=start_round a.x.does=call", "xpq|xbipq", metrics{"a.last_4_of_3_per_duel": 1}},
		{"a.x.does=call a.during=start_round", "xybipq|xybipq", nil},
		{"a.x.does=call a.during=initiative", "xybipq|xybipq", nil},
		{"a.x.does=call fight.turns=alternate", "xpyq|xpyqbi", nil},
		{"a.x.does=call fight.turns=fighters", "xypq|xypqbi", nil},
		{"a.x.does=call fight.turns=fighters fight.initiative=each_round", "xypq|ibxypq", nil},
		{"a.x.does=call a.during=start_round fight.turns=fighters", "ibxypq|ibxypq", nil},
		{"b.p.does=call b.during=start_round fight.initiative=at_once", "xypqbi|xypqbi", nil},
		{"b.p.does=call b.hp=4 a.blow=9 a.targeting=weakest a.team=x", "xq|x", metrics{"a.win": 1, "b.joined": 0}},
		{"b.q.does=call b.hp=4 a.blow=9 a.targeting=weakest a.team=x", "xq|xqb", metrics{"b.imp.fallen": 1, "b.bat.hp_left": 4}},

		{"a.x.arrives=2", "ypq|xypq", nil},
		{"a.y.arrives=2 fight.turns=fighters", "xpq|xypq", nil},
		{"b.arrives=2 a.blow=1", "|xypq", metrics{"b.hp_left": 16, "unfinished": 1}},
		{"b.q.arrives=3 a.blow=9 fight.max_rounds=9", "x||x", metrics{"a.win": 1, "rounds": 3}},
		{"a.y.arrives=3 b.blow=9", "xp|", metrics{"a.fallen": 1, "a.hp_left": 9, "unfinished": 1}},
		{"a.y.arrives=3 a.blow=9 b.team=p", "x", metrics{"a.win": 1, "a.fallen": 0, "a.hp_left": 18}},

		{"b.p.does=win", "xyp", metrics{"b.win": 1, "ending.won_by_p": 1, "ending.second": 0}},
		{"a.x.does=win fight.initiative=simultaneous b.blow=9", "xypq", metrics{"a.win": 1, "a.fallen": 2}},
		{"a.y.does=draw b.does=win both.during=end_round", "xypq", metrics{"draw": 1, "ending.second": 1}},

		{"a.x.does=win b.team=p then q", "x|x", metrics{"a.win": 1, "b.hp_left": 18, "ending.won_by_x": 1}},
		{"a.x.does=draw b.team=p then q", "x", metrics{"draw": 1}},
		{"a.x.does=leave a.y.blow=9 b.team=p then q", "xy|y", metrics{"a.win": 1, "a.left": 1}},
		{"a.x.does=call a.y.blow=9 b.team=p then 2xq", "xy|xybiq", metrics{"a.joined": 4, "a.healing": 1}},
		{"a.blow=9 b.q.arrives=2 fight.max_rounds=9 b.team=p then q", "x||x", metrics{"a.win": 1}},
	} {
		if got := actors(t, rules, c.given); got != c.order {
			t.Errorf("%s: the order is %s, want %s", c.given, got, c.order)
		}
		for _, method := range []configs.Method{configs.Exact, configs.Sample} {
			r, _ := duel(t, analysis.Question{Rules: rules, Set: settings(t, c.given), Method: method, Duels: 64, Costs: true})
			for name, want := range c.want {
				if got := r.Metric(name); got == nil || got.Value != want {
					t.Errorf("%s, %s: %s = %v, want %v", c.given, method, name, got, want)
				}
			}
		}
	}
}

// The solver keeps states as bytes and takes effects back, and the player runs specialised code. They must agree.
func TestRandomComingsAreSolvedAsTheyAreSampled(t *testing.T) {
	t.Parallel()
	deeds := []string{
		"leave(me)", "leave((me.foes or [me])[-1])", "heal(me.team[0] if me.team else me, 1)", "me.turns = 1 - me.turns",
		`finish("won", winner = me)`, `finish("drawn")`, `hurt(me, draw(me, "cards"))`,
		"count('seen', times = len(me.team) + me.number + len(me.allies))",
		`me.calls < 1 and call(me, "imp")`, `me.calls < 1 and call(me, pick(["imp", "bat"]))`,
	}
	random := rand.New(rand.NewPCG(3, 4))
	of := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 24 {
		text := `stat("hp", 2)
fighter("x")
fighter("y", hp = 1)
fighter("imp", hp = 1)
fighter("bat")
mark("calls", 0, shared = True)
mark("turns", 0)
deck("cards", {0: 1, 1: 1}, shared = True)
def call(me, name):
    me.calls = 1
    join(me, name).turns = 1
def act(me, foe):
    count("attack")
    hurt(foe, roll("d2") - 1 + me.turns)
`
		for _, hook := range []string{"", "start_round", "start_turn", "end_turn", "end_round", "fallen_turn", "rest", "initiative"} {
			if hook != "" && random.IntN(4) > 0 {
				continue
			} else if hook != "" {
				text += "def " + hook + "(me):\n"
			}
			if text += "    if roll('d4') == 1:\n        _ = " + of(deeds...) + "\n"; hook == "initiative" {
				text += "    return me.hp\n"
			}
		}
		rules, given := load(t, strings.ReplaceAll(text, "_ = me.turns =", "me.turns =")), ""
		for range 2 { // the second may use what was listed for the first
			given = fmt.Sprintf("fight.max_rounds=2 a.team=%s b.team=%s %s fight.turns=%s fight.initiative=%s both.targeting=%s",
				of("x", "x+y"), of("x", "y then x"), of("", "b.arrives=2", "fighters.y.arrives=2"), of("sides", "fighters", "alternate"),
				of("once", "each_round", "b", "simultaneous", "at_once"), of("first", "random", "weakest"))
			solve(t, rules, given)
		}
		q := analysis.Question{Rules: rules, Set: settings(t, given), Method: configs.Exact, Costs: true}
		exact, _ := duel(t, q)
		q.Method, q.Duels = configs.Sample, 6400
		sampled, _ := duel(t, q)
		want := metrics{}
		for _, name := range analysis.AllMetrics(nil, exact) {
			if e := exact.Metric(name); e != nil && e.Value > 0.02 && sampled.Metric(name) != nil && !strings.Contains(name[2:], ".") || name == "ending.won" {
				want[name] = e.Value
			}
		}
		if wantNear(t, sampled, want); t.Failed() {
			t.Fatalf("%s in:\n%s", given, text)
		}
	}
}

func TestSlipsWithEndings(t *testing.T) {
	for line, want := range map[string]string{
		`join(me, "imp")`:                     "more than 100 fighters",
		`join(me, "imps2")`:                   `there is no fighter "imps2" to join`,
		`join("imp")`:                         `join(me, "skeleton")`,
		`finish("held", winner = "a")`:        "needs a fighter",
		`finish("Held"); finish("held")`:      "counted apart",
		`win(me)`:                             `finish("held", winner = me)`,
		`flee(me)`:                            "leave(me)",
		`summon("imp")`:                       `join(me, "skeleton")`,
		`hurt(foe, draw_card(me))`:            `draw(me, "luck")`,
		`me.arrives = 2`:                      "is a stat",
		`hurt(foe, 1 if foe.arrives else "")`: "",
	} {
		rules, err := variants.Parse("test.star", "stat('hp', 5)\nfighter('imp')\ndef act(me, foe):\n    "+line)
		if err == nil {
			err = playError(t, rules, "")
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestOwnNamesBeatTheEndings(t *testing.T) {
	rules := load(t, `stat("hp", 5)
stat("arrives", 3)
def leave(f):
    count("left")
def act(me, foe):
    count("attack")
    draw = me.arrives
    leave(me)
    hurt(foe, draw)
`)
	wantExact(t, rules, "fight.initiative=a", metrics{"a.win": 1, "rounds": 2, "a.left": 1})
}

func TestOneWhoJoinsMayBeNamedInAStat(t *testing.T) {
	rules := load(t, `stat("hp", 5)
stat("young", [])
def act(me, foe):
    for name in me.young:
        join(me, name)
`)
	rules, err := withFighters(rules, "x.csv", "name,hp,young\nQueen,9,egg+egg\nEgg,2,grub\nGrub,1,\nWolf,3,\n")
	if err != nil {
		t.Fatal(err)
	}
	wantExact(t, rules, "b.team=queen fight.max_rounds=2 fighters.grub.hp=4", metrics{"b.Egg.joined": 4, "b.Grub.joined": 2, "b.hp_left": 9 + 8 + 8})
}
