package variants_test

import (
	"math"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/variants"
)

// The sources are credited in the two rule files.
func TestPublishedResults(t *testing.T) {
	sweigart := load(t, "testdata/sweigart.star")
	byTurns := load(t, acting("stat('damage', '1d6')", "if roll('d2') == 1: hurt(foe, roll(me.damage))"))
	for hp, want := range map[string]float64{"": 0.433183, "a.hp=16": 0.508279, "a.hp=20": 0.646919} {
		for rules, given := range map[*variants.RuleSet]string{sweigart: hp, byTurns: hp + " both.hp=14 b.hp=12 b.damage=2d4 fight.initiative=a"} {
			if got := solve(t, rules, given).Metric("a.win").Value; math.Abs(got-want) > 5e-7 {
				t.Errorf("%s %s: a wins %v, want %v", rules.Name, given, got, want)
			}
		}
	}
	wantExact(t, load(t, "testdata/opposed-d100.star"), "a.skill=90 b.skill=70", metrics{"a.win": 0.656, "b.win": 0.336, "draw": 0.008})
}

func TestOneRollUnderAttack(t *testing.T) {
	rules := load(t, "roll-under")
	for given, want := range map[string]metrics{
		// Target 12. There is damage to place in 12*8 unparried ways and 66 where the attack is higher.
		"": {"a.hit": 0.6, "a.crit": 0.05, "a.fumble": 0.05, "a.foe_fumble": 0.05, "a.parried": 0.36, "a.throw": 2 + 162.0/400},
		// Rolls of 3 to 9 deal 1 to 7, 10 and 11 are capped to deal 7, and the critical deals 9.
		"b.defends=false": {"a.damage": 51.0 / 20, "a.wound": 0.5, "a.foe_fumble": 0, "a.throw": 1.6},
		// Target 1: a critical for 1, unless the defender's 1 parries it.
		"both.skill=5":                        {"a.damage": 19.0 / 400},
		"a.skill=100":                         {"a.hit": 0.95, "a.crit": 0},
		"a.skill=100 options.crit_on_19=true": {"a.crit": 0.05},
		"a.skill=63 options.rounding=nearest": {"a.hit": 0.65},
		"a.skill=61 options.rounding=up":      {"a.hit": 0.65},
		"b.dodge=80":                          {"a.parried": 0.6 * 0.8},
		// Only the head, 2 in 20, is bare: rolls of 1 and 2 get through there, and the critical 3 anywhere.
		"a.skill=15 b.defends=false b.armour=9 b.head_armour=0": {"a.damage": (3*0.1 + 3) / 20},
		// b attacks unless it fumbled its defence.
		"options.fumble_effect=lose_attack": {"b.attack_per_duel": 0.95},
		// Bare and undefended, target 4: 3 or 4 takes the right arm, and 4 the head or abdomen.
		"options.wounds=locations a.skill=20 b.defends=false b.armour=0": {"a.win": (2*3 + 2 + 3) / 400.0},
	} {
		wantExact(t, rules, firstTurn+given, want)
	}
}

func TestOnePercentileAttack(t *testing.T) {
	rules := load(t, "percentile")
	for given, want := range map[string]metrics{
		// A sword's 2 to 9 never passes a parry of 10. Unparried it deals 3.5, or 5.5 on a critical.
		"":            {"a.hit": 0.6, "a.crit": 0.03, "a.fumble": 0.02, "a.parried": 0.36, "a.damage": 0.4 * (0.57*3.5 + 0.03*5.5), "a.throw": 2 + 0.6 + 0.24},
		"b.dodge=70":  {"a.parried": 0.42, "a.throw": 2 + 2*0.18},
		"a.skill=0":   {"a.hit": 0.05, "a.crit": 0.01, "a.fumble": 0.05},
		"a.skill=50":  {"a.crit": 0.03, "a.fumble": 0.03}, // 2.5 rounds up
		"a.skill=100": {"a.hit": 0.95, "a.crit": 0.05, "a.fumble": 0.01},
		// A dagger's parry of 6 lets 1, 2 or 3 through, one time in eight each.
		"b.weapon=dagger b.armour=0": {"a.damage": 0.24*5.5 + 0.36*6/8},
	} {
		wantExact(t, rules, firstTurn+given, want)
	}
}

func TestOneRollOverAttack(t *testing.T) {
	rules := load(t, "roll-over")
	const single, sitting = "a.plan=attack+other ", "a.plan=attack+other b.defends=false "
	for given, want := range map[string]metrics{
		// Against a free parry the margin is 2d10 - 2d10: a tie in 670 of 10,000 ways, 10 or more in 495.
		single:                           {"a.free_parry": 1, "a.partial": 0.067, "a.hit": 0.5335, "a.crit": 0.0495, "a.fumble": 0.0495, "a.throw": 2.5335},
		single + "options.ties=defender": {"a.hit": 0.4665, "a.partial": 0},
		"b.hp=99":                        {"a.attack_per_duel": 2, "a.free_parry": 0.5},
		"options.double_attack=false":    {"a.attack_per_duel": 1},
		// 2d10+4 against 5 always hits, and is a critical from 11 up.
		sitting: {"a.hit": 1, "a.crit": 0.55, "a.damage": 6.5 + 0.55*3.5, "a.throw": 2},
		sitting + "a.weapon=heavy a.brawn=3 options.crit_effect=set_up": {"a.damage": 5.5 + 4},
		sitting + "a.weapon.cap=3 b.armour=1":                           {"a.damage": 2},
		// Against 14 a roll of 10 ties. Half of 3 to 10 is 3 on average rounded down, and 3.5 rounded up.
		single + "options.defence=static_evasion":                          {"a.hit": 0.64, "a.crit": 0.01, "a.damage": 0.55*6.5 + 0.01*3.5 + 0.09*3, "a.throw": 1.64},
		single + "options.defence=static_evasion options.half_rounding=up": {"a.damage": 0.55*6.5 + 0.01*3.5 + 0.09*3.5},
		single + "options.defence=static_agility b.weapon=heavy":           {"a.hit": 0.85, "a.free_parry": 0},
		// At band 2 the difficulty is 15, so the dice need 11; a quick spell needs 16.
		single + "a.weapon=bow options.distance=2":                   {"a.hit": 0.55, "a.throw": 1.55},
		single + "a.weapon=spell a.casting=quick options.distance=2": {"a.hit": 0.15},
		"a.weapon=spell":     {"a.attack_per_duel": 1},
		"options.distance=1": {"a.attack_per_duel": 1},
	} {
		wantExact(t, rules, firstTurn+given, want)
	}
}

func TestEveryAlternativeCanBePlayed(t *testing.T) {
	for _, name := range append(variants.Names(), variants.ExampleNames()...) {
		rules := load(t, name)
		for _, a := range rules.Assumptions() {
			if a.Text == "" {
				t.Errorf("%s: the assumption %s has no words", name, a.Path)
			}
			for _, alternative := range a.Alternatives {
				cell := ""
				for _, s := range alternative {
					cell += " " + s.String()
				}
				if len(rules.Fighters()) == 0 && !resolve(t, rules, cell).NeedsTactics() {
					tables(t, rules, cell)
				} else { // teams have no tables, and nor has a side that thinks
					duel(t, analysis.Question{Rules: rules, Set: alternative, Method: configs.Sample, Duels: 200})
				}
			}
		}
	}
}
