package variants_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/engine"
)

// The player, the teller and the solver share a scheduler, and so cannot check
// it for each other. These orders are written out by hand from the manual.

// script has no dice. Each hook notes its fighter's name in a shared mark, and
// then does what the case gives it.
const script = `
stat("hp", 2)
stat("speed", 0)
plan("x", ["x"])
fighter("p", speed = 4)
fighter("q", speed = 1)
fighter("r", speed = 3)
fighter("s", speed = 2)
fighter("t", speed = 0)
def note(what, me):
    step = "%%s%%s" %% (what, me.name)
    print(step)
    if me.number:  # for every fighter
        me.steps += 1
    count("%%d %%s" %% (me.steps, step))
    everyone = {f.name: f for f in me.team + me.foes}
    for when, word, name in %s:
        if when == step and fight.round == 1:
            drop(everyone[name]) if word == "drop" else {"hurt": hurt, "heal": heal}[word](everyone[name], 2)
mark("steps", 0, shared = True)
def initiative(me): return me.speed
def act(me, foe): note(foe.name + "<", me)
`

var notedHooks = map[rune]string{'R': "start_round", '(': "start_turn", ')': "end_turn", 'E': "end_round", '_': "fallen_turn"}

func TestOrderOfPlay(t *testing.T) {
	const teams = "a.team=p+q b.team=r+s fight.max_rounds=1 "
	for name, c := range map[string]struct{ hooks, settings, does, want string }{
		"a whole round":            {"R()E", "a.team=p b.team=r fight.max_rounds=1", "", "Rp Rr (p r<p )p (r p<r )r Ep Er"},
		"sides":                    {"", teams, "", "r<p r<q p<r p<s"},
		"the first fighters roll":  {"", "a.team=q+p b.team=s+r fight.max_rounds=1", "", "q<s q<r s<q s<p"},
		"fighters":                 {"", teams + "fight.turns=fighters", "", "r<p p<r p<s r<q"},
		"fighters, b's side first": {"", "a.team=q+p b.team=s+r fight.max_rounds=1 fight.turns=fighters fight.initiative=b", "", "q<r q<s s<p s<q"},
		"alternate":                {"()", teams + "fight.turns=alternate a.p.plan=x+x", "", "(p r<p (r p<r )r r<p )p (s p<s )s (q r<q )q"},
		"alternate, uneven":        {"", "a.team=p b.team=r+s+t fight.max_rounds=1 fight.turns=alternate", "", "r<p p<r p<s p<t"},
		"one down keeps the go":    {"_", teams + "fight.turns=alternate", "r<p hurt r", "r<p _r p<s s<q"},
		"felled in mid-plan":       {")_", teams + "fight.turns=alternate a.p.plan=x+x", "p<r hurt p", "r<p p<r )r r<q )q q<s )s"},
		"a turn stops short":       {"()", teams + "a.plan=x+x", "r<p hurt p, (q hurt s", "(p r<p (q r<q r<q )q (r q<r )r"},
		"no turn for the dropped":  {"_", teams, "r<p drop r", "r<p s<q p<s"},
		"healed in time":           {"_", teams, "r<p hurt q, r<p heal q", "r<p r<q p<r p<s"},
		"healed too late":          {"_", teams, "r<p hurt r, p<s heal r", "r<p s<q _r p<s"},
		"the dropped stay down":    {"_", teams, "r<p drop q, r<p heal q", "r<p p<r p<s"},
		"judged after an action":   {")E", "a.team=p b.team=r", "r<p hurt r", "r<p"},
		"judged after a whole set": {"R", teams, "Rp hurt p, Rq hurt q", "Rp Rq Rr Rs"},
		"simultaneous":             {")E", teams + "fight.initiative=simultaneous b.r.plan=x+x", "r<p hurt r", "r<p )p s<q )q p<r p<r )r p<s )s Ep Eq Es"},
		"simultaneous, judged":     {"E", "a.team=p b.team=r fight.initiative=simultaneous", "r<p hurt r", "r<p p<r"},
		"no foe, no turn":          {"(", "a.team=p+q b.team=r fight.initiative=simultaneous", "r<p hurt r", "(p r<p (r p<r"},
		"at once":                  {"E", teams + "fight.initiative=at_once", "r<p hurt r", "r<p s<q p<r p<s Ep Eq Es"},
		"spread":                   {"", "a.team=p+q+t b.team=r+s fight.max_rounds=1 both.targeting=spread", "", "r<p s<q r<t p<r q<s"},
		"weakest, first of equals": {"", teams + "b.s.hp=1 both.targeting=weakest", "", "s<p s<q p<r p<s"},
		"strongest":                {"", teams + "b.s.hp=3 a.targeting=strongest", "", "s<p s<q p<r p<s"},
	} {
		t.Run(name, func(t *testing.T) {
			var does []string
			for deed := range strings.SplitSeq(c.does, ", ") {
				if deed != "" {
					does = append(does, `("`+strings.ReplaceAll(deed, " ", `", "`)+`")`)
				}
			}
			text := fmt.Sprintf(script, "["+strings.Join(does, ", ")+"]")
			for _, sign := range c.hooks {
				text += fmt.Sprintf("def %s(me): note(%q, me)\n", notedHooks[sign], string(sign))
			}
			for driver, got := range ordersOf(t, text, c.settings) {
				if got != c.want {
					t.Errorf("%s: got %s, want %s", driver, got, c.want)
				}
			}
		})
	}
}

// ordersOf returns the steps of a script as each of the scheduler's drivers takes them.
func ordersOf(t *testing.T, text, given string) map[string]string {
	t.Helper()
	rules, err := resolve(t, load(t, text), given).Rules()
	if err != nil {
		t.Fatal(err)
	}
	story, err := engine.Tell(t.Context(), rules, 1)
	if err != nil {
		t.Fatal(err)
	}
	var told []string
	for _, moment := range story.Moments {
		for _, line := range moment.Lines {
			if line.Kind == engine.NoteLine && !strings.Contains(line.Text, "steps is now") {
				told = append(told, line.Text)
			}
		}
	}
	counted := func(tally engine.Tally, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		steps := make([]string, 40)
		for m := range tally {
			var at int
			var step string
			if n, _ := fmt.Sscan(m.Name, &at, &step); n == 2 && m.Fighter == "" {
				steps[at] += step
			}
		}
		return strings.Join(slices.DeleteFunc(steps, func(s string) bool { return s == "" }), " ")
	}
	return map[string]string{
		"told":   strings.Join(told, " "),
		"played": counted(engine.Play(t.Context(), rules, 1, 1, engine.Ask{}, func(int64) {})),
		"solved": counted(engine.Solve(t.Context(), rules, engine.Ask{}, 1e9)),
	}
}

// Each of these has chance in its order. The totals are by hand, for one encounter.
func TestChanceInTheOrder(t *testing.T) {
	const race = `
stat("hp", 1)
stat("sides", 1)
fighter("p")
fighter("q")
def act(me, foe): drop(foe)
`
	const rolled = race + `def initiative(me): return roll("d%d" % me.sides)`
	const counting = race + "def initiative(me):\n    count('ready')\n    return roll('d%d' % me.sides)"
	const chain = `
stat("hp", 3)
fighter("p")
fighter("q", hp = 1)
mark("tide", 0, shared = True)
mark("blows", 0)
def act(me, foe):
    me.tide += 1
    me.blows += 1
    count("tide", times = me.tide * fight.round)
    count("blows", times = me.blows)
    hurt(foe, 1)
def rest(me): heal(me, 1)
`
	wins, counted := engine.Measure{Kind: engine.Wins}, func(name string) engine.Measure { return engine.Measure{Kind: engine.Counted, Name: name} }
	for name, c := range map[string]struct {
		rules, settings string
		want            map[engine.Measure]float64
	}{
		"all tie": {race, "a.team=p b.team=q fight.turns=fighters", map[engine.Measure]float64{wins: 0.5}},
		// q fells one of the two only if it is first of the three.
		"one against two": {race, "a.team=2xp b.team=q fight.turns=fighters", map[engine.Measure]float64{wins: 1, {Kind: engine.Fallen}: 1.0 / 3}},
		// A d4 beats a d2 in 5 of 8 ways, and ties in 2.
		"ties by lot":            {rolled, "a.team=p b.team=q a.sides=4 b.sides=2 fight.turns=fighters", map[engine.Measure]float64{wins: 0.75}},
		"initiative that counts": {counting, "a.team=p b.team=q a.sides=4 b.sides=2 fight.turns=fighters", map[engine.Measure]float64{wins: 0.75, counted("ready"): 1}},
		// With a d2 against two who always have 1, q is first on a 2, and a third of the time on a 1.
		"a tie of three": {rolled, "a.team=2xp b.team=q b.sides=2 fight.turns=fighters", map[engine.Measure]float64{{Kind: engine.Fallen}: 2.0 / 3}},
		// b strikes, a strikes, and a rests; three times over, but for the last rest.
		"fights in a row": {chain, "a.team=p b.team=q then q then q fight.initiative=b", map[engine.Measure]float64{
			wins: 1, {Kind: engine.Rounds}: 3, counted("tide"): 6, counted("blows"): 6, {Kind: engine.Healing}: 2, {Kind: engine.HPLeft}: 2}},
		"a chain cut short": {chain, "a.team=p b.team=q then q then q fight.initiative=b fight.max_rounds=2", map[engine.Measure]float64{
			{Kind: engine.Unfinished}: 1, {Kind: engine.Fallen, Side: engine.B}: 2, {Kind: engine.HPLeft, Side: engine.B}: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			const duels = 20_000
			set := load(t, c.rules)
			rules, err := resolve(t, set, c.settings).Rules()
			if err != nil {
				t.Fatal(err)
			}
			exact, err := engine.Solve(t.Context(), rules, engine.Ask{}, 1e9)
			if err != nil {
				t.Fatal(err)
			}
			sample := playWithoutTables(t, set, c.settings, duels)
			for m, want := range c.want {
				if solved, played := exact.Total(m), sample.Total(m)/duels; math.Abs(solved-want) > 1e-12 || math.Abs(played-want) > 0.015 {
					t.Errorf("%+v is %v solved and %v played, want %v", m, solved, played, want)
				}
			}
		})
	}
}

// Small whole numbers, other numbers and large teams are each sorted in a way of their own.
func TestSampledTurnsGoByInitiative(t *testing.T) {
	const rules = `
stat("hp", 5)
stat("speed", 0.0)
fighter("w")
fighter("x")
fighter("y")
fighter("z")
mark("gone", 0, shared = True)
def initiative(me): return me.speed
def act(me, foe):
    count("after", times = me.gone)
    me.gone += 1
`
	for _, speeds := range [][4]string{{"7", "0", "-1", "-30"}, {"0.5", "0.25", "-0.25", "-0.5"}, {"0.3", "0.1", "-0.1", "-0.3"}, {"100001", "100000", "-100000", "-100001"}} {
		for _, many := range []float64{2, 30} {
			given := fmt.Sprintf("a.team=z+w b.team=%vxy+x a.w.speed=%s b.x.speed=%s b.y.speed=%s a.z.speed=%s fight.turns=fighters fight.max_rounds=1", many, speeds[0], speeds[1], speeds[2], speeds[3])
			r, _ := duel(t, analysis.Question{Rules: load(t, rules), Set: settings(t, given), Method: configs.Sample, Duels: 200})
			// The ys follow 2, 3, ... others.
			for name, want := range (metrics{"a.w": 0, "b.x": 1, "b.y": many * (many + 3) / 2, "a.z": many + 2}) {
				if got := r.Metric(name + ".after_per_duel"); got == nil || got.Value != want {
					t.Errorf("%s: %s goes after %+v, want %v", given, name, got, want)
				}
			}
		}
	}
}

func TestLoggedOrderIsTheOneTaken(t *testing.T) {
	for given, want := range map[string]string{"fight.initiative=once": "p r s q", "fight.initiative=a": "p q r s", "fight.initiative=b": "r s p q"} {
		rules, err := resolve(t, load(t, fmt.Sprintf(script, "[]")), "a.team=q+p b.team=s+r fight.turns=fighters fight.max_rounds=1 "+given).Rules()
		if err != nil {
			t.Fatal(err)
		}
		story, err := engine.Tell(t.Context(), rules, 1)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, moment := range story.Moments {
			for _, f := range moment.Order {
				names = append(names, story.Cast[f].Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: the log gives %s, want %s", given, got, want)
		}
	}
}
