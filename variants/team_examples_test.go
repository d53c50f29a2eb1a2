package variants_test

import (
	"math"
	"testing"

	"riposte/analysis"
	"riposte/configs"
)

func TestD20Party(t *testing.T) {
	rules := load(t, "d20-party")
	const inOrder = " fight.turns=sides both.targeting=first "
	// A blast of 2d6 fells one of 4 hit points on 4 or more, or on 8 or more if it saves, which it does on 12 or more.
	felled := 0.55*33/36 + 0.45*15/36
	// The spider hits on 12 or more, and the warrior fails its save on 11 or less. Then it needs 8 on one die, or on both of two.
	poisoned := 0.45 * 0.55
	for given, want := range map[string]metrics{
		firstTurn + "a.team=warrior b.team=raider":                           {"a.hit": 0.65, "a.damage": 0.65 * 8.5, "a.win": 0.65 * 0.6},
		firstTurn + "a.team=wizard b.team=4xraider b.hp=4 b.damage=0":        {"a.blast_per_duel": 1, "b.fallen": 3 * felled},
		firstTurn + "a.team=wizard b.team=2xraider":                          {"a.blast_per_duel": 0, "a.attack_per_duel": 1},
		"a.team=warrior b.team=spider fight.initiative=b fight.max_rounds=1": {"b.poison": poisoned, "a.hit": poisoned*0.65*0.65 + (1-poisoned)*0.65},
		// The raider fells the wizard on 8 or more. Unless a 20 gets it up first, the cleric heals it by 7 on average.
		"a.team=wizard+cleric b.team=raider b.damage=12 fight.initiative=b fight.max_rounds=1": {"a.cure_per_duel": 0.65 * 0.95, "a.healing": 0.65 * (0.05 + 0.95*7), "a.fallen": 0},
	} {
		wantExact(t, rules, given+inOrder, want)
	}
	// Felled in the first round, 19 times in 20, the wizard dies by the third only if it fails three saves running.
	wantExact(t, rules, "a.team=wizard+warrior a.warrior.hp=99 a.damage=0 b.team=raider b.to_hit=99 b.damage=12 fight.initiative=b fight.max_rounds=3"+inOrder,
		metrics{"a.death_per_duel": 0.95 * math.Pow(0.45, 3)})
}

func TestSquads(t *testing.T) {
	rules := load(t, "squads")
	// Each of the veterans' 10 shots hits 4 in 6, wounds 3 in 6, and passes a save of 6.
	wantExact(t, rules, firstTurn+"fight.turns=sides a.team=veterans b.team=militia",
		metrics{"a.hit": 4.0 / 6, "a.points_per_duel": 10 * 10 * 4.0 / 6 * 3 / 6 * 5 / 6, "b.attack_per_duel": 10 - 10*4.0/6*3/6*5/6})
	// Two damage a shot on models of three wounds: every second shot takes off a model, and loses a point.
	want := metrics{}
	for unsaved, p := range successes(4, 3.0/6*4/6*4/6) {
		want["a.points_per_duel"] += p * float64(unsaved/2*20)
		want["a.damage_per_duel"] += p * float64(unsaved/2*3+unsaved%2*2)
	}
	wantExact(t, rules, firstTurn+"a.team=walker b.team=veterans b.wounds=3", want)
	wantExact(t, rules, firstTurn+"a.team=walker b.team=veterans b.wounds=3 options.spill=true", metrics{"a.damage_per_duel": 2 * 4 * 3.0 / 6 * 4 / 6 * 4 / 6})
	// A veteran's wound is worth 20 points and a militiaman's 10, so the militia are left alone.
	wantExact(t, rules, firstTurn+"a.team=walker b.team=militia+veterans b.shots=0", metrics{"b.militia.hp_left": 10})
}

func TestZones(t *testing.T) {
	rules := load(t, "zones")
	for given, want := range map[string]metrics{
		// The archer steps to 3 zones, and shoots at -2: it needs 8 on 2d6. The brigand runs, but is still a zone short.
		"": {"a.move_per_duel": 1, "a.hit": 15.0 / 36, "b.move_per_duel": 2, "b.attack_per_duel": 0},
		// At one zone it needs 6, and so does the brigand, who closes with its first action.
		"options.gap=1": {"a.move_per_duel": 0, "a.hit": 26.0 / 36, "b.move_per_duel": 1, "b.hit": 26.0 / 36},
		"options.gap=0": {"a.hit": 15.0 / 36},
		"options.gap=6": {"a.move_per_duel": 2, "a.attack_per_duel": 0},
	} {
		wantExact(t, rules, firstTurn+"a.team=archer b.team=brigand "+given, want)
	}
	// The hound outruns the brigand, so it is the nearer: the archer needs 8 to hit it, and 4 or more on the d6 fells it.
	wantExact(t, rules, "a.team=archer b.team=brigand+hound fight.initiative=b fight.max_rounds=1",
		metrics{"b.brigand.hp_left": 8, "b.hound.fallen": 15.0 / 36 / 2})
}

func TestTeamExamplesAreSensiblyBalanced(t *testing.T) {
	t.Parallel()
	// A party should usually win; armies of equal points, and a skirmish, should be close.
	for name, band := range map[string][2]float64{"d20-party": {0.8, 0.97}, "squads": {0.4, 0.6}, "zones": {0.4, 0.6}} {
		r, warnings := duel(t, analysis.Question{Rules: load(t, name), Method: configs.Sample, Duels: 4000})
		if share := r.Metric("a.share").Value; share < band[0] || share > band[1] || warnings != "" {
			t.Errorf("%s: a's share is %v, want %v. %s", name, share, band, warnings)
		}
	}
}
