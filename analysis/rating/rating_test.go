package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"riposte/analysis/estimate"
	"riposte/reports/wording"
)

func TestParsePrice(t *testing.T) {
	for text, want := range map[string]float64{
		"25": 25, "0": 0, "1/4": 0.25, "½": 0.5, "1/8 (25 XP)": 0.125, "1,200 gp": 1200, "0,5": 0.5, "0.125": 0.125, "$3": 3, "-1": -1,
	} {
		if got, ok := parsePrice(text); !ok || got != want {
			t.Errorf("%q reads as %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "varies", "2d6", "3-5", "1/0", "1½"} {
		if got, ok := parsePrice(text); ok {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestFormulaRecoversAKnownOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var exact, noise []fighter
	for range 30 {
		hp := float64(5 + random.IntN(50))
		dice := 2.5 + float64(random.IntN(9))
		bonus := float64(random.IntN(4))
		armour := float64(random.IntN(6))
		luck := float64(random.IntN(6))
		f := priced("", 2*math.Sqrt(hp)*math.Pow(dice+bonus, 0.4)*math.Pow(1.05, armour), 0)
		f.traits = []trait{
			{name: "hp", number: hp}, {name: "damage", number: dice, isDice: true},
			{name: "bonus", number: bonus}, {name: "armour", number: armour}, {name: "luck", number: luck},
		}
		for i := range f.traits {
			f.traits[i].isNumber, f.traits[i].text = true, fmt.Sprint(f.traits[i].number)
		}
		exact = append(exact, f)
		f.Points = &estimate.Estimate{Value: math.Exp(4 * random.Float64())}
		noise = append(noise, f)
	}
	f := findFormula(exact)
	if got, want := wording.Formula(f), "points = 2 × hp^0.5 × (damage + bonus)^0.4 × 1.05^armour"; got != want ||
		f.NineInTen > 0.005 || fmt.Sprint(f.Omitted) != "[luck]" {
		t.Errorf("got %s (%+v), want %s", got, f, want)
	}
	if f := findFormula(noise); f != nil {
		t.Errorf("random points have the formula %s", wording.Formula(f))
	}
}

func TestFormulaUsesMeasuredDamageWhereStatsHideIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var fighters []fighter
	for i := range 20 {
		hp, damage := float64(5+random.IntN(50)), float64(1+random.IntN(20))
		f := priced("", 3*math.Sqrt(hp*damage), 0)
		f.Damage, f.traits = damage, []trait{{name: "hp", number: hp, isNumber: true, text: fmt.Sprint(hp)}, {name: "attacks", text: fmt.Sprint("claw ", i)}}
		fighters = append(fighters, f)
	}
	if got, want := wording.Formula(findFormula(fighters)), "points = 3 × (damage a round)^0.5 × hp^0.5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
