package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
	"riposte/reports/wording"
)

func priced(name string, points, price float64) fighter {
	return fighter{
		Rated: fact.Rated{Name: name, Points: &estimate.Estimate{Value: points, Low: points * 0.97, High: points * 1.03}},
		price: price, hasPrice: true,
	}
}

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

func TestAuditAllowsForTheScale(t *testing.T) {
	for name, worth := range map[string]func(float64) float64{
		"cost":  func(x float64) float64 { return 3 * x },
		"level": func(x float64) float64 { return 10 * math.Pow(1.4, x) },
		"root":  func(x float64) float64 { return 10 * math.Sqrt(x) },
	} {
		fighters := []fighter{priced("cheap", worth(9), 3), priced("dear", worth(5), 10)}
		for x := 1.0; x <= 12; x++ {
			fighters = append(fighters, priced(fmt.Sprint(x), worth(x), x))
		}
		a, want := audit(name, fighters), map[string]fact.Deal{"cheap": fact.Bargain, "dear": fact.Overpriced}
		for _, e := range a.Entries {
			if deal, isOdd := want[e.Name]; isOdd && e.Deal != deal || !isOdd && e.Deal != fact.FairDeal {
				t.Errorf("%s: %+v", name, e)
			}
		}
		if e := a.Entries[0]; e.Name != "cheap" || math.Abs(e.Fair-9) > 0.2 || a.Proportional != (name == "cost") {
			t.Errorf("%s: the worst is %+v, and proportional is %v", name, e, a.Proportional)
		}
	}
	backwards := audit("cost", []fighter{priced("w", 40, 1), priced("x", 30, 2), priced("y", 35, 3), priced("z", 10, 4)})
	if len(backwards.Scale) > 0 {
		t.Errorf("prices that fall with worth have the scale %v", backwards.Scale)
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
