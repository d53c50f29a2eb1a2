package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func prepare(t testing.TB, rules Rules) *Fight {
	t.Helper()
	f, err := Prepare(t.Context(), rules)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func solve(t testing.TB, rules Rules, watches ...Watch) Tally {
	t.Helper()
	tally, err := prepare(t, rules).Solve(t.Context(), watches, 1e10)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func sample(t testing.TB, rules Rules, workers int, batch Batch) Tally {
	t.Helper()
	tally, err := prepare(t, rules).Sample(t.Context(), NewPool(workers), batch)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

// One hit in two fells, so the sums are geometric series.
func TestSolveMatchesSumsByHand(t *testing.T) {
	aWins, anyHit := Measure{Kind: Wins}, Watch{"hit", []Measure{{Kind: Counted, Name: "hit"}}}
	for _, c := range []struct {
		initiative Initiative
		measure    Measure
		want       float64
	}{
		{AFirst, aWins, 2.0 / 3},
		{BFirst, aWins, 1.0 / 3},
		{Once, aWins, 0.5},
		{EachRound, aWins, 0.5},
		{Simultaneous, aWins, 1.0 / 3},
		{Simultaneous, Measure{Kind: Draws}, 1.0 / 3},
		{AFirst, Measure{Kind: Rounds}, 4.0 / 3},
		{AFirst, Measure{Kind: Length, Size: 2}, 3.0 / 16},
		{AFirst, Measure{Kind: Counted, Side: B, Name: Attack}, 2.0 / 3},
		{AFirst, Measure{Kind: Blows, Size: 0}, 2.0 / 3},
		{AFirst, Measure{Kind: Seen, Name: "hit"}, 2.0 / 3},
	} {
		got := solve(t, toy{setup: duelSetup(1, 1, c.initiative), steps: hitting(0.5)}, anyHit).Total(c.measure)
		if math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s %+v = %v, want %v", c.initiative, c.measure, got, c.want)
		}
	}
}

// The three ways of answering share little but the referee, so on made-up games each checks the others.
func TestPlayersAndSolverAgreeOnRandomGames(t *testing.T) {
	games, wide := 150, 0
	if testing.Short() {
		games = 30
	}
	for seed := range uint64(games) {
		rules := randomToy(seed)
		watches := []Watch{{"luck", []Measure{{Kind: Counted, Name: "luck"}}}}
		exact := solve(t, rules, watches...)
		if got := exact.Total(verdictMeasures[:]...); math.Abs(got-1) > 1e-9 {
			t.Fatalf("game %d: the verdicts add up to %v", seed, got)
		}
		wide += bit(!prepare(t, rules).packed().isCompact())
		for _, duels := range []int64{64_000, 3_200} {
			rules.plain = duels < 10_000
			sampled := sample(t, rules, 2, Batch{Duels: duels, Seed: seed, Watches: watches})
			compareTallies(t, fmt.Sprintf("game %d, plain %v", seed, rules.plain), exact, sampled, float64(duels))
		}
	}
	if wide == 0 || wide == games {
		t.Errorf("%d of %d games are not compact, so one of the loops went untested", wide, games)
	}
}

func compareTallies(t *testing.T, name string, exact, sampled Tally, duels float64) {
	t.Helper()
	for m, totals := range sampled {
		if sampled.Total(m) > 0 && exact.Total(m) == 0 {
			t.Errorf("%s: %+v was sampled as %v but cannot happen", name, m, totals)
		}
	}
	for m := range exact {
		got, want, spread := sampled.Total(m), exact.Total(m)*duels, 0.0
		if sampled[m] != nil {
			spread = stat.StdDev(sampled[m], nil) * math.Sqrt(Groups)
		}
		unit := 1.0 // what one rare event adds
		if m.Kind == Damage {
			unit = exact.Total(m) / max(1e-300, exact.Total(Measure{Kind: Wounds, Side: m.Side}))
		}
		if m.Kind == HPLeft {
			unit = max(1, exact.Total(m)/max(1e-300, exact.Total(Measure{Kind: Wins, Side: m.Side}, Measure{Kind: Unfinished})))
		}
		if math.Abs(got-want) > 5*spread+15*unit {
			t.Errorf("%s: %+v = %v, want %v within 5 times %v", name, m, got, want, spread)
		}
	}
}

func TestBothLoopsPlayTheSameFights(t *testing.T) {
	rules := toy{setup: duelSetup(5, 7, EachRound), steps: hitting(0.3)}
	play := func(compact bool) *accumulator {
		g := newPackedGraph(prepare(t, rules).graph)
		if !compact {
			g.columns = append(g.columns, make([]column, compactSize)...)
		}
		l, err := g.play(t.Context(), 9, 5000, func(int64) {})
		if err != nil || g.isCompact() != compact {
			t.Fatal(err, g.isCompact())
		}
		return l
	}
	if !reflect.DeepEqual(play(true), play(false)) {
		t.Error("the compact and the general loop differ")
	}
}

func TestSampleDoesNotDependOnWorkers(t *testing.T) {
	for _, plain := range []bool{false, true} {
		rules := toy{setup: duelSetup(3, 4, Once), steps: hitting(0.4), plain: plain}
		batch := Batch{Duels: 10_007, Seed: 5}
		first := sample(t, rules, 1, batch)
		if got := first.Total(Measure{Kind: Fights}); got != 10_007 {
			t.Errorf("played %v fights", got)
		}
		for _, workers := range []int{2, 7, 100} {
			if !reflect.DeepEqual(first, sample(t, rules, workers, batch)) {
				t.Errorf("%d workers differ from one", workers)
			}
		}
		if batch.Seed++; reflect.DeepEqual(first, sample(t, rules, 1, batch)) {
			t.Error("another seed gives the same tally")
		}
	}
}

// With one hit point each, a hits at least once just when it wins.
func TestWatchesSeeTheVeryFightsThatAreTallied(t *testing.T) {
	tally := sample(t, toy{setup: duelSetup(1, 1, Once), steps: hitting(0.3)}, 2,
		Batch{Duels: 100_000, Watches: []Watch{{"hit", []Measure{{Kind: Counted, Name: "hit"}}}}})
	if seen, wins := tally[Measure{Kind: Seen, Name: "hit"}], tally[Measure{Kind: Wins}]; !reflect.DeepEqual(seen, wins) {
		t.Errorf("seen in %v fights, but won %v", seen, wins)
	}
}

func TestMemoryDoesNotGrowWithDuels(t *testing.T) {
	allocated := func(duels int64) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sample(t, toy{setup: duelSetup(1, 1, Once), steps: hitting(0.9)}, 1, Batch{Duels: duels})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	// Under the race detector, pools drop some players; all 64 would come to 16 MB.
	if few, many := allocated(20_000), allocated(20_000_000); many > few+16<<20 {
		t.Errorf("20 thousand duels allocate %d bytes, and 20 million %d", few, many)
	}
}

func TestCancellingStopsEveryPlayer(t *testing.T) {
	for _, plain := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		f := prepare(t, toy{setup: duelSetup(9, 9, Once), steps: hitting(0.5), plain: plain})
		_, err := f.Sample(ctx, NewPool(2), Batch{Duels: 1e15, Progress: func(int64) { cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

// A mark that counts wounds is bounded by hit points, though its own table never says so.
func TestWoundCountersDoNotSeemEndless(t *testing.T) {
	f := prepare(t, toy{setup: duelSetup(3, 3, AFirst), steps: func(step Step) []Outcome {
		outcomes := hitting(0.5)(step)
		outcomes[0].Marks, outcomes[1].Marks = [2]Marks{step.Marks[Me], step.Marks[Foe] + "x"}, step.Marks
		return outcomes
	}})
	if f.Overflow() != nil || len(f.graph.nodes) != 2*3*3 {
		t.Errorf("want 18 situations, got overflow %v and graph %v", f.Overflow(), f.graph)
	}
}

func TestSolveDeclinesPastItsBudget(t *testing.T) {
	var large *TooLarge
	if _, err := prepare(t, toy{setup: duelSetup(500, 500, Once), steps: hitting(0.5)}).Solve(t.Context(), nil, 1e6); !errors.As(err, &large) {
		t.Errorf("got %v", err)
	}
}
