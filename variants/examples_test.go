package variants_test

import (
	"math"
	"strings"
	"testing"

	"riposte/variants"
)

func TestExamplesAreShortAndReady(t *testing.T) {
	for _, name := range variants.ExampleNames() {
		rules := load(t, name)
		text, _ := variants.Source(name)
		most, mirror := 60, ""
		if fighters := rules.Fighters(); len(fighters) > 0 { // a whole encounter has more to show
			most, mirror = 80, "both.targeting=first both.team="+fighters[0].Name
		}
		if lines := strings.Count(string(text), "\n"); lines > most || rules.Doc == "" || strings.Contains(rules.Doc, "\n") || rules.GridStat() == nil {
			t.Errorf("%s needs a line about it, a grid, and at most %d lines, not %d", name, most, lines)
		}
		if share := solve(t, rules, mirror).Metric("a.share").Value; math.Abs(share-0.5) > 1e-9 {
			t.Errorf("%s gives a mirror match a share of %v", name, share)
		}
	}
}

func TestStarter(t *testing.T) {
	// Of the 1,296 throws of 4d6, 146 tie and 126 lose by 5 or more.
	wantExact(t, load(t, "starter"), firstTurn, metrics{"a.hit": 575.0 / 1296, "a.fumble": 126.0 / 1296, "a.damage": 2 * 575.0 / 1296})
}

func TestArmourClass(t *testing.T) {
	rules := load(t, "armour-class")
	for given, want := range map[string]metrics{
		"":                                     {"a.hit": 0.55, "a.crit": 0.05, "a.damage": 0.55*7.5 + 0.05*4.5},
		"a.advantage=true":                     {"a.hit": 1 - 0.45*0.45, "a.crit": 1 - 0.95*0.95},
		"a.disadvantage=true":                  {"a.hit": 0.55 * 0.55},
		"a.advantage=true a.disadvantage=true": {"a.hit": 0.55},
		"b.ac=40 options.critical=top":         {"a.hit": 0.05, "a.damage": 0.05 * (7.5 + 8)},
		"b.ac=0 options.average_damage=true":   {"a.hit": 0.95, "a.damage": 0.95*7 + 0.05*4},
	} {
		wantExact(t, rules, firstTurn+given, want)
	}
	// At +5, a is ahead on 280 pairs of d20s and level on 15. Then any hit wins.
	first := 287.5 / 400
	wantExact(t, rules, "a.speed=7 both.hp=1", metrics{"a.win": (first*0.55 + (1-first)*0.45*0.55) / (1 - 0.45*0.45)})
}

func TestOpposed(t *testing.T) {
	rules := load(t, "opposed")
	// At 15 against 10, a wins on 15*10 failures of b, and on 45 + 5*10 lower successes. b wins on 10*5 + 45.
	wantExact(t, rules, firstTurn+"a.skill=15 b.skill=10", metrics{"a.hit": 245.0 / 400, "a.blocked": 95.0 / 400, "a.crit": 0.05, "b.hit": 95.0 / 400, "b.crit": 14.0 / 400})
	// At 1, every success is a critical for 12 less armour, and less the shield on a tie.
	wantExact(t, rules, firstTurn+"both.skill=1 options.ties=both both.hp=7", metrics{"a.damage": (19*10 + 7) / 400.0, "draw": 1.0 / 400})
}

// ace returns the odds of an exploding die, by total.
func ace(sides int) []float64 {
	odds := make([]float64, 150)
	for total := range odds {
		if total%sides != 0 {
			odds[total] = math.Pow(float64(sides), -float64(total/sides+1))
		}
	}
	return odds
}

func added(x, y []float64) []float64 {
	sum := make([]float64, len(x)+len(y))
	for i := range x {
		for j := range y {
			sum[i+j] += x[i] * y[j]
		}
	}
	return sum
}

func atLeast(odds []float64, least int) (p float64) {
	for _, chance := range odds[least:] {
		p += chance
	}
	return p
}

func TestExploding(t *testing.T) {
	passes := func(sides, target int) float64 {
		return 1 - (1-atLeast(ace(sides), target))*(1-atLeast(ace(6), target))
	}
	two := added(ace(6), ace(6))
	reaches := func(damage int) float64 {
		return (passes(8, 6)-passes(8, 10))*atLeast(two, damage) + passes(8, 10)*atLeast(added(two, ace(6)), damage)
	}
	rules := load(t, "exploding")
	// b is untouched, or else shaken with 0 to 3 wounds, and must recover and then hit at that penalty.
	replies := (1 - reaches(6)) * passes(8, 6)
	for wounds := range 4 {
		replies += (reaches(6+4*wounds) - reaches(10+4*wounds)) * passes(6, 4+wounds) * passes(8, 6+wounds)
	}
	wantExact(t, rules, firstTurn, metrics{"a.hit": 1 - 5.0/8*5/6, "a.shake": reaches(6), "a.wound": reaches(10), "a.win": reaches(22), "b.hit_per_duel": replies})
	wantExact(t, rules, firstTurn+"b.hero=false", metrics{"a.win": reaches(10)})
	// With no dice that matter, the first blow shakes b for good and each later one wounds.
	wantExact(t, rules, "fight.initiative=a a.damage=6 b.parry=1 options.step=999 b.spirit=2 b.hero=false b.die=2 a.parry=999 fight.max_rounds=2",
		metrics{"a.win": 1 - atLeast(ace(2), 4)})
}

// successes returns the odds of each number of successes in a pool.
func successes(dice int, p float64) []float64 {
	odds := []float64{1}
	for range dice {
		odds = added(odds, []float64{1 - p, p})[:len(odds)+1]
	}
	return odds
}

func TestDicePool(t *testing.T) {
	want := metrics{"a.fumble": math.Pow(2.0/3, 8)}
	for attack, p := range successes(8, 1.0/3) {
		for guard, q := range successes(6, 1.0/3)[:min(attack, 7)] {
			for soak, r := range successes(6, 1.0/3) {
				damage := max(0, 3+attack-guard-soak)
				want["a.hit"] += p * q * r
				want["a.damage"] += p * q * r * float64(damage)
				if damage >= 7 {
					want["a.win"] += p * q * r
				}
			}
		}
	}
	wantExact(t, load(t, "dice-pool"), firstTurn, want)
}

func TestShrinkingPool(t *testing.T) {
	// wins[a][b] is a's chance with those hit points left. A tie only repeats the round.
	var wins [9][9]float64
	for a := 1; a <= 8; a++ {
		wins[a][0] = 1
		for b := 1; b <= 8; b++ {
			won, decided := 0.0, 0.0
			for x, p := range successes(max(1, 6-(8-a)/2), 0.5) {
				for y, q := range successes(max(1, 3-(8-b)/2), 0.5) {
					if x != y {
						won += p * q * wins[max(0, a-max(0, y-x))][max(0, b-max(0, x-y))]
						decided += p * q
					}
				}
			}
			wins[a][b] = won / decided
		}
	}
	wantExact(t, load(t, "shrinking-pool"), "b.pool=3", metrics{"a.win": wins[8][8]})
}

func TestNothingBuiltInGetsAWarning(t *testing.T) {
	for _, name := range variants.AllNames() {
		if doubts := load(t, name).Doubts(); len(doubts) > 0 {
			t.Error(doubts)
		}
	}
}
