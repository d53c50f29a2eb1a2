package rating_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"riposte/analysis"
	"riposte/analysis/fact"
	"riposte/analysis/labtest"
	"riposte/analysis/rating"
	"riposte/analysis/space"
	"riposte/engine"
)

// A wall is all hit points and a sting all damage.
const wallsAndStings = `
stat("hp", 8)
stat("blows", 2)
fighter("wall", hp = 40, blows = 1)
fighter("sting", hp = 3, blows = 8)
fighter("guard")
fighter("ox", hp = 19, blows = 3)
def act(me, foe):
    count("attack")
    for i in range(me.blows):
        if me.foes and roll("d2") == 1:
            hurt(foe if foe.standing else me.foes[0], 1)
`

func find(r *rating.Rating, name string) fact.Rated {
	return r.Fighters[slices.IndexFunc(r.Fighters, func(f fact.Rated) bool { return f.Name == name })]
}

func TestMarchingOrderIsAveragedOutAndTwoNumbersHold(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, wallsAndStings, "")
	// Whoever stands in front wins, so in any one order equal teams are far from even.
	if share := playTeams(t, q, "2xwall+2xsting", "2xsting+2xwall", 640).Metric("a.share").Value; share < 0.99 {
		t.Fatalf("the order makes it only %v", share)
	}
	q.Duels = 16
	r := rate(t, q, rating.Pricing{Base: "guard=10"})
	if r.Pair == nil || !r.Pair.IsBetter || r.Pair.Check.Fit != fact.GoodFit || r.Pair.Shelter != 1 {
		t.Fatalf("the check is %+v, and of two numbers %+v", r.Check.Fit, r.Pair)
	}
	wall, sting, guard := find(r, "wall"), find(r, "sting"), find(r, "guard")
	// The square law: hitting goes with blows, and lasting with hit points.
	if guard.Hitting.Value != 10 || wall.Hitting.Value > 7 || wall.Lasting.Value < 35 || sting.Hitting.Value < 30 || sting.Lasting.Value > 5 {
		t.Errorf("a wall has %v and %v, and a sting %v and %v", wall.Hitting, wall.Lasting, sting.Hitting, sting.Lasting)
	}
	if math.Abs(guard.Damage-1) > 0.1 || math.Abs(wall.Damage-0.5) > 0.07 {
		t.Errorf("half of all blows land, but a guard deals %v and a wall %v", guard.Damage, wall.Damage)
	}

	// A sting cannot hide behind its friends from foes who go for the weakest.
	b := r.Basis
	if i := slices.IndexFunc(b.Shifts, func(s fact.Shift) bool { return s.Setting.String() == "both.targeting=weakest" }); i < 0 ||
		b.Shifts[i].Beside != "sting" || !slices.Equal(b.Targeting, []string{"first"}) || b.Turns != "sides" {
		t.Errorf("the basis is %+v", b)
	}

	// The rule as it is printed, on teams of the test's own, each in many orders.
	random := rand.New(rand.NewPCG(5, 6))
	draw := func() (names []string, total float64) {
		var hitting, lasting float64
		for range 1 + random.IntN(6) {
			f := r.Fighters[random.IntN(len(r.Fighters))]
			names, hitting, lasting = append(names, f.Name), hitting+f.Hitting.Value, lasting+f.Lasting.Value
		}
		return names, math.Sqrt(hitting * lasting)
	}
	shuffled := func(names []string) string {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		return strings.Join(names, "+")
	}
	var misses []float64
	lab := analysis.NewLab(0, nil)
	for len(misses) < 15 {
		a, x := draw()
		if b, y := draw(); max(x, y) <= 1.03*min(x, y) && x != y {
			share := 0.0
			for n := range 150 {
				few := analysis.Ask(q).With(space.Setting("a.team", shuffled(a)), space.Setting("b.team", shuffled(b)))
				few.Duels, few.Stream = 2, fmt.Sprint(n)
				played, err := lab.PlayFew(t.Context(), few)
				if err != nil {
					t.Fatal(err)
				}
				share += played.Total(engine.Measure{Kind: engine.Wins}) / 300
			}
			misses = append(misses, math.Abs(share-0.5))
		}
	}
	if slices.Sort(misses); misses[7] > 0.09 {
		t.Errorf("teams that are equal by two numbers miss by %.2f", misses)
	}
}

func TestAWeaklingGetsPointsOnEverySeed(t *testing.T) {
	t.Parallel()
	q := labtest.Ask(t, slugging+`
fighter("gnat", hp = 1, skill = 1)
fighter("thug", hp = 4, skill = 4)
for n in range(12):
    fighter("giant %d" % n, hp = 8 + n, skill = 6)
`, "both.targeting=weakest")
	q.Duels = 4
	for q.Seed = 1; q.Seed <= 3; q.Seed++ {
		if gnat := find(rating.PointsAlone(t, q, rating.Pricing{}), "gnat"); gnat.Points == nil {
			t.Errorf("with seed %d, the gnat is %s", q.Seed, gnat.Why)
		}
	}
}
