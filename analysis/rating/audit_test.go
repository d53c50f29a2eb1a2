package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"riposte/analysis/estimate"
	"riposte/analysis/fact"
)

func priced(name string, points, price float64) fighter {
	return fighter{Rated: fact.Rated{Name: name, Points: estimate.Exactly(points, false)}, price: price, hasPrice: true, noise: 0.03}
}

func dealsOf(a *fact.Audit) map[string]fact.Deal {
	deals := map[string]fact.Deal{}
	for _, e := range a.Entries {
		deals[e.Name] = e.Deal
	}
	return deals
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
	// The ranks differ by 3, 0, 0 and 3, so the correlation is 1 - 6 × 18 / (4 × 15).
	backwards := audit("cost", []fighter{priced("w", 40, 1), priced("x", 30, 2), priced("y", 35, 3), priced("z", 10, 4)})
	if len(backwards.Scale) > 0 || math.Abs(backwards.Correlation+0.8) > 1e-9 {
		t.Errorf("prices that fall with worth have the scale %v, and a correlation of %v", backwards.Scale, backwards.Correlation)
	}
}

// A bargain near the top and two poor buys at the bottom look like a curve, by which the dearest would be wrong.
func TestAShortListIsJudgedInProportion(t *testing.T) {
	a := audit("cost", []fighter{
		priced("giant", 335, 340), priced("gunner", 305, 230), priced("w", 162, 180), priced("x", 160, 160),
		priced("y", 141, 150), priced("z", 100, 120), priced("mob", 92, 120),
	})
	if deals := dealsOf(a); !a.Proportional || deals["giant"] != fact.FairDeal || deals["gunner"] != fact.Bargain || len(a.Wrong()) > 2 {
		t.Errorf("the deals are %v", deals)
	}
}

func TestACurveEndsWithItsData(t *testing.T) {
	list := func(last fighter) *fact.Audit {
		fighters := []fighter{last}
		for x := 1.0; x <= 12; x++ {
			fighters = append(fighters, priced(fmt.Sprint(x), x*x, x))
		}
		return audit("level", fighters)
	}
	// Nothing says what level 40 should have, but that it is no less than level 12.
	for points, want := range map[float64]fact.Deal{400: fact.Unjudged, 9000: fact.Unjudged, 64: fact.Overpriced} {
		if a := list(priced("last", points, 40)); dealsOf(a)["last"] != want || a.Scale[len(a.Scale)-1].Price != 12 {
			t.Errorf("with %v points, the audit is %+v", points, a)
		}
	}
	if e := list(priced("last", 900, 6)).Entries[0]; e.Deal != fact.Bargain || e.Beyond != 1 || e.Fair > 12 {
		t.Errorf("one that outdoes all the rest is %+v", e)
	}
}

func TestAStepGoesWithItsMedian(t *testing.T) {
	var fighters []fighter
	medians := []float64{5, 30, 60, 85, 105, 200} // no simple curve
	for step, usual := range medians {
		for _, factor := range []float64{0.4, 0.9, 0.95, 1, 1.05, 1.1, 2.5} {
			fighters = append(fighters, priced(fmt.Sprint(step, " ", factor), usual*factor, float64(step)))
		}
	}
	a := audit("rank", fighters)
	for step, p := range a.Scale {
		if p.Points != medians[step] {
			t.Errorf("the scale is %v", a.Scale)
		}
	}
	for _, e := range a.Wrong() {
		if e.Beyond == 0 && (e.Fair == e.Price || e.Fair != math.Round(e.Fair)) || e.Price == 0 && e.Deal == fact.Overpriced {
			t.Errorf("%+v", e)
		}
	}
}

func TestAuditFindsPlantedMistakesAndFewOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, priceOf := range map[string]func(points float64) float64{
		"cost":  func(points float64) float64 { return math.Round(3 * points) },
		"xp":    func(points float64) float64 { return math.Round(math.Pow(points, 1.5)) },
		"level": func(points float64) float64 { return math.Round(4*math.Log(points) - 8) },
	} {
		for _, size := range []int{12, 30, 200} {
			var planted, found, sound, blamed float64
			for range 1200 / size {
				var fighters []fighter
				for i := range size {
					points, off := 10*math.Exp(3*random.Float64()), math.Exp(0.07*random.NormFloat64())
					if i%10 == 0 {
						off *= []float64{0.5, 2}[random.IntN(2)]
					}
					fighters = append(fighters, priced(fmt.Sprint(i), points*off, priceOf(points)))
				}
				wrong := audit(name, fighters).Wrong()
				for i, f := range fighters {
					isNamed := map[bool]float64{true: 1}[slices.ContainsFunc(wrong, func(e fact.Audited) bool { return e.Name == f.Name })]
					if i%10 == 0 {
						planted, found = planted+1, found+isNamed
					} else {
						sound, blamed = sound+1, blamed+isNamed
					}
				}
			}
			t.Logf("%s, %d fighters: %.0f%% found, and %.1f%% of the rest blamed", name, size, 100*found/planted, 100*blamed/sound)
			// In a short curved list, one in six is at an end, where it cannot be judged.
			if least := map[bool]float64{true: 0.75, false: 0.9}[size == 12 && name != "cost"]; found < least*planted || blamed > 0.04*sound {
				t.Fail()
			}
		}
	}
}
