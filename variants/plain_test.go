package variants_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/preview"
	"riposte/engine"
	"riposte/engine/planner"
	"riposte/variants"
)

// Each is written as a rule book would put it, and has an answer that can be worked by hand.
func TestPlainRulesAreExact(t *testing.T) {
	for name, c := range map[string]struct {
		rules, settings string
		want            metrics
	}{
		// A d6 beats a d4 in 14 of 24 ways, and loses in 6.
		"ties rerolled": {acting("", "margin = 0\nwhile margin == 0:\n    margin = roll('d6') - roll('d4')\ndrop(foe if margin > 0 else me)"),
			"fight.initiative=a", metrics{"a.win": 0.7}},
		// An exploding d6 has a mean of 3.5 / (5/6).
		"a rolled function that rolls itself": {acting("def ace():\n    face = roll('d6')\n    return face + roll(ace) if face == 6 else face", "hurt(foe, roll(ace))"),
			firstTurn, metrics{"a.damage": 4.2}},
		"a function that carries its total": {acting("def ace(total):\n    face = roll('d6')\n    return ace(total + 6) if face == 6 else total + face", "hurt(foe, ace(0) + ace(0))"),
			firstTurn, metrics{"a.damage": 8.4}},
		"dice exploded by hand": {acting("", "total = 0\nfor sides in (4, 6, 8):\n    face = sides\n    while face == sides:\n        face = roll('d%d' % sides)\n        total += face\nhurt(foe, total)"),
			firstTurn, metrics{"a.damage": 2.5*4/3 + 4.2 + 4.5*8/7}},
		"several exploding dice": {acting("", "hurt(foe, roll('d4!') + roll('d6!') + roll('d8!') + roll('2d6!'))"),
			firstTurn, metrics{"a.damage": 2.5*4/3 + 4.2 + 4.5*8/7 + 8.4}},
		"a pool by recursion": {acting("def pool(n):\n    return roll('d6') + pool(n - 1) if n else 0", "hurt(foe, pool(30))"), firstTurn, metrics{"a.damage": 105}},
		"a long sum":          {acting("", "hurt(foe, sum([roll('d20') for i in range(8)]))"), firstTurn, metrics{"a.damage": 84}},
		"a volley":            {acting("", "for i in range(36):\n    if roll('d6') >= 3:\n        count('hit')\n        if roll('d6') >= 4: hurt(foe, 1)"), firstTurn, metrics{"a.hit": 24, "a.damage": 12}},
		// The highest of 8d6 is at most k with a chance of (k/6)^8.
		"a pool sorted by hand": {acting("def throw(n):\n    faces = []\n    for i in range(n):\n        faces.append(roll('d6'))\n    return faces", "hurt(foe, sorted(throw(8))[-1])"),
			firstTurn, metrics{"a.damage": 6 - (1.0+256+6561+65536+390625)/1679616}},
		"a pool counted by hand": {acting("", "faces = [roll('d6') for i in range(9)]\nhits = 0\nfor face in faces:\n    if face >= 5: hits += 1\ncount('one', times = len([f for f in faces if f == 1]))\nhurt(foe, hits)"),
			firstTurn, metrics{"a.damage": 3, "a.one": 1.5}},
		// Sorting these would change the first.
		"a list whose order matters": {acting("", "faces = [roll('d6') for i in range(3)]\nsame = faces\nfaces.append(roll('d6'))\nhurt(foe, same[0] + 0 * sum(faces))"),
			firstTurn, metrics{"a.damage": 3.5}},
		"the last die of a loop": {acting("", "faces = [roll('d2') - 1 for i in range(3)]\ntotal = roll('d2')\nfor face in faces:\n    total += face\nif face: hurt(foe, total)"),
			firstTurn, metrics{"a.damage": 0.5 * 3.5}},
		"text joined in the order thrown": {acting("", "faces = [roll('d2') for i in range(2)]\nroll('d2')\nword = ''\nfor letter in ['-ab'[f] for f in faces]:\n    word += letter\nif word == 'ba': hurt(foe, 4)"),
			firstTurn, metrics{"a.damage": 1}},
		"a key given by position": {acting("def same(face): return 0", "faces = [roll('d3') for i in range(3)]\nroll('d2')\nhurt(foe, sorted(faces, same)[0])"),
			firstTurn, metrics{"a.damage": 2}},
		// Half of the time a's roll drops b, which then has no roll to drop a with.
		"initiative that drops": {acting("def initiative(me):\n    count('rolled')\n    if roll('d2') == 1: drop(me.foes[0])\n    return 1", "pass"),
			"fight.turns=fighters fight.initiative=once fight.max_rounds=1", metrics{"a.win": 0.5, "b.win": 0.25, "b.rolled_per_duel": 0.5}},
		// Risk's three dice against two: the defender loses both armies in 2,890 of 7,776 ways, and one in 2,611.
		"two sorted hands": {acting("def hand(n): return sorted([roll('d6') for i in range(n)], reverse = True)", "for x, y in zip(hand(3), hand(2)):\n    if x > y: hurt(foe, 1)"),
			firstTurn, metrics{"a.damage": (2*2890.0 + 2611) / 7776}},
		// The lowest of 4d10 is at least k with a chance of ((11-k)/10)^4. Its 715 hands get no state each.
		"a large hand from a function": {acting("def hand(): return sorted([roll('d10') for i in range(4)])", "bonus = roll('d2')\nhurt(foe, hand()[0] + bonus)"),
			firstTurn, metrics{"a.damage": 2.5333 + 1.5}},
		"the faces of a pool": {acting("", "hurt(foe, sum(rolls('4d6')[:3]))\ncount('low', times = rolls('2d6kl1')[0])"), firstTurn, metrics{"a.damage": 15869.0 / 1296, "a.low": 91.0 / 36}},
		"a key that rolls":    {acting("", "hurt(foe, max([1, 2], key = lambda n: roll('d2')))"), firstTurn, metrics{"a.damage": 1.25}},
		"a table and a pick": {acting("", "while roll('d2') == 1: pass\nhurt(foe, roll({1: 1, 2: 0, 4: 2, 8: 1}) + pick([0, 1, 5]))"),
			firstTurn, metrics{"a.damage": 6.25}},
	} {
		t.Run(name, func(t *testing.T) {
			rules := load(t, c.rules)
			wantExact(t, rules, c.settings, c.want)
			tally := playWithoutTables(t, rules, c.settings, 20_000)
			if want, found := c.want["a.damage"]; found {
				if got := tally.Total(engine.Measure{Kind: engine.Damage}) / 20_000; math.Abs(got-want) > 0.03*want {
					t.Errorf("played with dice, the damage is %v, want about %v", got, want)
				}
			}
		})
	}
}

func playWithoutTables(t testing.TB, set *variants.RuleSet, text string, duels int64) engine.Tally {
	t.Helper()
	rules, err := resolve(t, set, text).Rules()
	if err != nil {
		t.Fatal(err)
	}
	fight, err := planner.Prepare(t.Context(), rules)
	if err != nil {
		t.Fatal(err)
	}
	tally, err := fight.Sample(t.Context(), engine.NewPool(0), planner.Batch{Duels: duels, Seed: 1, Paired: true})
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestWhatCannotBeSolvedIsSampledQuietly(t *testing.T) {
	t.Parallel()
	// Whoever goes first wins 1/2 + 1/8 + ... of the fights.
	rules := load(t, acting("mark('tally', 0)", "me.tally += roll('d500')\nif roll('d2') == 1: drop(foe)"))
	r, warnings := duel(t, analysis.Question{Rules: rules, Set: settings(t, "fight.initiative=a"), Duels: 8000})
	if wantNear(t, r, metrics{"a.win": 2.0 / 3, "rounds": 4.0 / 3}); r.Duels == 0 || warnings != "" {
		t.Errorf("%d duels, and warnings: %s", r.Duels, warnings)
	}
}

func TestPlainlyWrittenPercentile(t *testing.T) {
	const given = "a.skill=70 a.weapon=greatsword"
	exact, want := solve(t, load(t, "percentile"), given), metrics{}
	for _, name := range []string{"a.win", "rounds", "a.damage", "b.parried"} {
		want[name] = exact.Metric(name).Value
	}
	wantExact(t, load(t, plainPercentile), given, want)
}

func TestALongActionCanBeInterrupted(t *testing.T) {
	rules, err := resolve(t, load(t, acting("", "for i in range(20000): pass")), "fight.max_rounds=1").Rules()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := engine.Tell(ctx, rules, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := engine.Tell(context.Background(), rules, 1); err != nil {
		t.Errorf("the interruption stuck: %v", err)
	}
}

type plainCase struct {
	Rules    string
	Settings []string
	Metrics  metrics
}

func (c plainCase) given() string { return strings.Join(c.Settings, " ") }

// plainCases have answers that were worked out apart from the compiler.
func plainCases(t testing.TB) (cases []plainCase) {
	text, err := os.ReadFile("testdata/plain/cases.json")
	if err == nil {
		err = json.Unmarshal(text, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	return cases
}

func TestPlainCases(t *testing.T) {
	t.Parallel()
	for _, c := range plainCases(t) {
		rules := load(t, "testdata/plain/"+c.Rules)
		wantExact(t, rules, c.given(), c.Metrics)
		wins := playWithoutTables(t, rules, c.given(), 20_000).Total(engine.Measure{Kind: engine.Wins}) / 20_000
		if math.Abs(wins-c.Metrics["a.win"]) > 0.014 {
			t.Errorf("%s: a wins %v without tables, want about %v", c.Rules, wins, c.Metrics["a.win"])
		}
	}
}

// Tables hold health apart from the state and share outcomes between fighters, which must change no total.
func TestTablesAgreeWithFollowingEveryState(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("solves nine fights twice")
	}
	for _, c := range [][2]string{
		{"roll-over", "both.hp=6 a.count=2 options.crit_effect=disarm options.fumble_effect=lose_attack"},
		{"roll-over", "both.hp=5 both.count=2 fight.initiative=simultaneous a.weapon=bow options.distance=1 a.plan=move+attack"},
		{"roll-under", "both.hp=5 b.count=2 options.wounds=locations fight.initiative=simultaneous fight.max_rounds=3"},
		{"armour-class", "both.hp=7 a.count=2 a.speed=5 fight.initiative=each_round"},
		{"opposed", "both.hp=3 a.count=2 b.count=3 options.ties=both"},
		{"opposed", "both.hp=3 a.count=3 b.count=2 fight.initiative=simultaneous"},
		{"dice-pool", "both.hp=4 both.count=2 options.knockout=3 fight.initiative=b"},
		{"testdata/plain/bleeding.star", "both.hp=3 both.count=2 fight.initiative=simultaneous"},
		{"testdata/plain/bleeding.star", "both.hp=3 b.count=2 fight.initiative=each_round"},
		{acting("fighter('x')\ndef end_turn(me): hurt(me, roll('d2') - 1)", "hurt(foe, roll('d4'))"), "a.team=x"},
		{acting("", "hurt(foe, roll('d4'))\nhurt(me, 1 if getattr(foe, 'standing') else 0)"), "a.hp=7"},
	} {
		rules, err := resolve(t, load(t, c[0]), c[1]).Rules()
		if err != nil {
			t.Fatal(err)
		}
		ask := engine.Ask{Ends: true, Watches: []engine.Watch{{Name: "hurt", Of: []engine.Measure{{Kind: engine.Wounds}}}}}
		fight, err := planner.Prepare(t.Context(), rules)
		if err != nil {
			t.Fatal(err)
		}
		fight, release, err := fight.ReadyFor(t.Context(), planner.Batch{Duels: 1e9})
		if err != nil || !fight.HasTables() {
			t.Fatal(c, "has no tables:", err)
		}
		want, err := fight.Solve(t.Context(), ask, planner.Effort{Budget: 2e9})
		release()
		if err != nil {
			t.Fatal(c, err)
		}
		got, err := engine.Solve(t.Context(), rules, ask, 1e10)
		if err != nil {
			t.Fatal(c, err)
		}
		for _, tally := range []engine.Tally{want, got} {
			for m := range tally {
				if math.Abs(got.Total(m)-want.Total(m)) > 1e-10 {
					t.Errorf("%v: %+v is %v state by state, and %v by tables", c, m, got.Total(m), want.Total(m))
				}
			}
		}
	}
}

func TestASlowLineIsNamed(t *testing.T) {
	t.Parallel()
	rules := load(t, acting("", "total = 0\nfor i in range(30000): total += roll('d2')\ndrop(foe if total % 2 else me)"))
	lab := analysis.NewLab(0, nil)
	g, err := preview.Run(t.Context(), lab, analysis.Question{Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	if wantInOrder(t, strings.Join(lab.Warnings(), "\n"), "slow to play", "line 6"); g.Result.Duels > 1000 {
		t.Errorf("it got %d duels", g.Result.Duels)
	}
}

func TestALogCountsEventsInTheirOrder(t *testing.T) {
	rules, err := resolve(t, load(t, "stat('hp', 1)\ndef exchange(a, b):\n    for f in (b, a):\n        count('attack', f)\n        count('hit', f)"), "").Rules()
	if err != nil {
		t.Fatal(err)
	}
	story, err := engine.Tell(t.Context(), rules, 1)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, line := range story.Moments[0].Lines {
		got += line.Text + " for " + story.Cast[line.Who].Label + "; "
	}
	if got != "attack for b; hit for b; attack for a; hit for a; " {
		t.Errorf("got %q", got)
	}
}

func TestOlderFilesKeepTheirMeaning(t *testing.T) {
	for name, body := range map[string]string{
		"a stat that may be missing": `hurt(foe, getattr(me, "number", 4) + (0 if hasattr(me, "name") or "team" in dir(me) else 3))`,
		"a range of vast numbers":    "for i in range(3000000003, 3000000005): hurt(foe, i % 10)",
	} {
		t.Run(name, func(t *testing.T) { wantExact(t, load(t, acting("", body)), firstTurn, metrics{"a.damage": 7}) })
	}
}
