package engine_test

import (
	"math"
	"testing"

	"riposte/engine"
	"riposte/engine/internal/toy"
	"riposte/engine/planner"
)

var anyHit = engine.Watch{Name: "hit", Of: []engine.Measure{{Kind: engine.Counted, Name: "hit"}}}

// wantEveryWay holds both solvers, and the player, to a sum by hand.
func wantEveryWay(t *testing.T, rules *toy.Rules, m engine.Measure, want float64) {
	t.Helper()
	const duels = 20_000
	ask := engine.Ask{Watches: []engine.Watch{anyHit}, Ends: true}
	followed, err := engine.Solve(t.Context(), rules, ask, 1e9)
	if err != nil {
		t.Fatal(err)
	}
	played, err := engine.Play(t.Context(), rules, 1, duels, ask, func(int64) {})
	if err != nil {
		t.Fatal(err)
	}
	fight, err := planner.Prepare(t.Context(), rules)
	if err != nil || !fight.HasTables() {
		t.Fatal("there are no tables:", err)
	}
	tabled, err := fight.Solve(t.Context(), ask, planner.Effort{Budget: 1e9})
	if err != nil {
		t.Fatal(err)
	}
	if math.Abs(followed.Total(m)-want) > 1e-12 || math.Abs(tabled.Total(m)-want) > 1e-12 || math.Abs(played.Total(m)/duels-want) > 0.025 {
		t.Errorf("%s %+v: followed %v, tabled %v, played %v; want %v",
			rules.Fight.Initiative, m, followed.Total(m), tabled.Total(m), played.Total(m)/duels, want)
	}
}

// One hit in two fells, so the sums are geometric series.
func TestADuelMatchesSumsByHand(t *testing.T) {
	t.Parallel()
	aWins := engine.Measure{Kind: engine.Wins}
	for _, c := range []struct {
		initiative engine.Initiative
		measure    engine.Measure
		want       float64
	}{
		{engine.AFirst, aWins, 2.0 / 3},
		{engine.BFirst, aWins, 1.0 / 3},
		{engine.Once, aWins, 0.5},
		{engine.Rerolled, aWins, 0.5},
		{engine.Simultaneous, aWins, 1.0 / 3},
		{engine.Simultaneous, engine.Measure{Kind: engine.Draws}, 1.0 / 3},
		{engine.AFirst, engine.Measure{Kind: engine.Rounds}, 4.0 / 3},
		{engine.AFirst, engine.Measure{Kind: engine.Length, Size: 2}, 3.0 / 16},
		{engine.AFirst, engine.Measure{Kind: engine.Counted, Side: engine.B, Name: engine.Attack}, 2.0 / 3},
		{engine.AFirst, engine.Measure{Kind: engine.Blows, Size: 0}, 2.0 / 3},
		{engine.AFirst, engine.Measure{Kind: engine.Seen, Name: "hit"}, 2.0 / 3},
	} {
		wantEveryWay(t, toy.Duel(1, 1, c.initiative), c.measure, c.want)
	}
}

// Two of a, with 2 hit points each, go first against one of b with 1, for one
// round. Both miss one time in four, and then b hits one time in two.
func TestEndingsMatchSumsByHand(t *testing.T) {
	t.Parallel()
	rules := toy.New([2]int{2, 1}, [2][]int32{{2}, {1}}, engine.AFirst)
	rules.Fight.MaxRounds = 1
	for m, want := range map[engine.Measure]float64{
		{Kind: engine.Fallen}: 0, {Kind: engine.Fallen, Side: engine.B}: 3.0 / 4, {Kind: engine.AnyFallen, Side: engine.B}: 3.0 / 4,
		{Kind: engine.HPLeft}: 4 - 1.0/8, {Kind: engine.HPLeft, Side: engine.B}: 1.0 / 4,
	} {
		wantEveryWay(t, rules, m, want)
	}
	// Now a's two strike at two of b: both fall one time in four, and at least one three times.
	rules = toy.New([2]int{2, 2}, [2][]int32{{9}, {1}}, engine.AFirst)
	rules.Fight.MaxRounds = 1
	wantEveryWay(t, rules, engine.Measure{Kind: engine.Fallen, Side: engine.B}, 1)
	wantEveryWay(t, rules, engine.Measure{Kind: engine.AnyFallen, Side: engine.B}, 3.0/4)
}

func TestANamedDuelHasTotalsByName(t *testing.T) {
	t.Parallel()
	rules := toy.Duel(1, 1, engine.AFirst)
	rules.Fight.Kinds[engine.A].Name = "knight"
	for kind, want := range map[engine.MeasureKind]float64{engine.Damage: 2.0 / 3, engine.Taken: 1.0 / 3, engine.AnyFallen: 1.0 / 3, engine.HPLeft: 2.0 / 3} {
		wantEveryWay(t, rules, engine.Measure{Kind: kind, Fighter: "knight"}, want)
	}
}
