package variants_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/engine"
)

func TestThePlainPlayerTakesOver(t *testing.T) {
	for name, c := range map[string]struct {
		rules, settings, warning string
		want                     metrics
	}{
		// A d6 beats a d4 in 14 of 24 ways, and loses in 6.
		"ties rerolled": {acting("", "margin = 0\nwhile margin == 0:\n    margin = roll('d6') - roll('d4')\ndrop(foe if margin > 0 else me)"),
			"fight.initiative=a", "ties are rerolled", metrics{"a.win": 0.7}},
		// Whoever goes first wins 1/2 + 1/8 + ... of the fights.
		"a mark that grows without end": {acting("mark('tally', 0)", "me.tally += roll('d500')\nif roll('d2') == 1: drop(foe)"),
			"fight.initiative=a", "mark that keeps growing", metrics{"a.win": 2.0 / 3, "rounds": 4.0 / 3}},
		// An exploding d6 has a mean of 3.5 / (5/6).
		"a rolled function that rolls itself": {acting("def ace():\n    face = roll('d6')\n    return face + roll(ace) if face == 6 else face", "hurt(foe, roll(ace))"),
			firstTurn, "rolls itself", metrics{"a.damage": 4.2}},
		"too many ways to fall": {acting("", "hurt(foe, sum([roll('d20') for i in range(8)]))"),
			firstTurn, "roll(function, ...)", metrics{"a.damage": 84}},
		"a table, die by die": {acting("", "while roll('d2') == 1: pass\nhurt(foe, roll({1: 1, 2: 0, 4: 2, 8: 1}))"),
			firstTurn, "die by die", metrics{"a.damage": 4.25}},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && strings.Contains(name, "mark") {
				t.Skip("it has to use up a whole budget")
			}
			r, warnings := duel(t, analysis.Question{Rules: load(t, c.rules), Set: settings(t, c.settings), Duels: 8000})
			wantInOrder(t, warnings, "played die by die")
			wantInOrder(t, warnings, c.warning)
			wantNear(t, r, c.want)
		})
	}
}

func TestPlainlyWrittenPercentile(t *testing.T) {
	const given = "a.skill=70 a.weapon=greatsword"
	r, warnings := duel(t, analysis.Question{Rules: load(t, plainPercentile), Set: settings(t, given), Duels: 2000})
	wantInOrder(t, warnings, "roll(function, ...)")
	exact, want := solve(t, load(t, "percentile"), given), metrics{}
	for _, name := range []string{"a.win", "rounds", "a.damage", "b.parried"} {
		want[name] = exact.Metric(name).Value
	}
	wantNear(t, r, want)
}

func TestALongActionCanBeInterrupted(t *testing.T) {
	rules, err := resolve(t, load(t, acting("", "for i in range(20000): pass")), "").Rules()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := rules.Play(ctx, engine.Step{}, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := rules.Play(context.Background(), engine.Step{}, nil, nil); err != nil {
		t.Errorf("the interruption stuck: %v", err)
	}
}
