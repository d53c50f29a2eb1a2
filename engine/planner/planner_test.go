package planner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/stat"

	"riposte/engine"
	"riposte/engine/internal/toy"
)

var anyHit = []engine.Watch{{Name: "hit", Of: []engine.Measure{{Kind: engine.Counted, Name: "hit"}}}}

func prepare(t testing.TB, rules engine.Rules) *Fight {
	t.Helper()
	f, err := Prepare(t.Context(), rules)
	if err != nil || !f.HasTables() {
		t.Fatal("there are no tables:", err)
	}
	return f
}

func sample(t testing.TB, f *Fight, workers int, batch Batch) engine.Tally {
	t.Helper()
	tally, err := f.Sample(t.Context(), engine.NewPool(workers), batch)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

// The four ways of answering share only the scheduler, so on made-up games each checks the others.
func TestPlayersAndSolversAgreeOnRandomGames(t *testing.T) {
	t.Parallel()
	games, large := 160, 0
	if testing.Short() {
		games = 30
	}
	for seed := range uint64(games) {
		rules, ask := toy.Random(seed), engine.Ask{Watches: anyHit, Ends: true}
		f, err := Prepare(t.Context(), rules)
		if err != nil {
			t.Fatal(err)
		}
		followed, err := engine.Solve(t.Context(), rules, ask, 5e7)
		if !f.HasTables() || isTooLarge(err) {
			large++
			continue
		}
		exact, err := f.tables.Solve(t.Context(), ask, 1e10)
		if got := exact.Total(engine.VerdictMeasures[:]...); err != nil || math.Abs(got-1) > 1e-9 {
			t.Fatalf("game %d: the verdicts add up to %v: %v", seed, got, err)
		}
		for _, tally := range []engine.Tally{exact, followed} {
			for m := range tally {
				if got, want := exact.Total(m), followed.Total(m); math.Abs(got-want) > 1e-9*max(1, want) {
					t.Errorf("game %d: %+v = %v from tables, and %v state by state", seed, m, got, want)
				}
			}
		}
		for duels, paired := range map[int64]bool{64_000: false, 3_200: true} {
			sampled := sample(t, f, 2, Batch{Duels: duels, Seed: seed, Ask: ask, Paired: paired})
			compareTallies(t, fmt.Sprintf("game %d, paired %v", seed, paired), exact, sampled, float64(duels))
		}
	}
	if t.Logf("%d of %d games were too large", large, games); large > games/15 {
		t.Error("too few games were of use")
	}
}

func compareTallies(t *testing.T, name string, exact, sampled engine.Tally, duels float64) {
	t.Helper()
	for m, totals := range sampled {
		if sampled.Total(m) > 0 && exact.Total(m) == 0 {
			t.Errorf("%s: %+v was sampled as %v but cannot happen", name, m, totals)
		}
	}
	for m := range exact {
		got, want, spread := sampled.Total(m), exact.Total(m)*duels, 0.0
		if sampled[m] != nil {
			spread = stat.StdDev(sampled[m], nil) * math.Sqrt(engine.Groups)
		}
		unit := 1.0 // what one rare event adds
		if m.Kind == engine.Damage {
			unit = exact.Total(m) / max(1e-300, exact.Total(engine.Measure{Kind: engine.Wounds, Side: m.Side}))
		}
		if m.Kind == engine.HPLeft {
			lasts := exact.Total(engine.Measure{Kind: engine.Wins, Side: m.Side}, engine.Measure{Kind: engine.Unfinished})
			unit = max(1, exact.Total(m)/max(1e-300, lasts))
		}
		if math.Abs(got-want) > 5*spread+15*unit {
			t.Errorf("%s: %+v = %v, want %v within 5 times %v", name, m, got, want, spread)
		}
	}
}

func TestSampleDoesNotDependOnWorkers(t *testing.T) {
	t.Parallel()
	f := prepare(t, toy.Duel(3, 4, engine.Once).Hitting(0.4))
	for _, paired := range []bool{false, true} {
		batch := Batch{Duels: 10_007, Seed: 5, Paired: paired}
		first := sample(t, f, 1, batch)
		if got := first.Total(engine.Measure{Kind: engine.Fights}); got != 10_007 {
			t.Errorf("played %v fights", got)
		}
		for _, workers := range []int{2, 7, 100} {
			if !reflect.DeepEqual(first, sample(t, f, workers, batch)) {
				t.Errorf("%d workers differ from one", workers)
			}
		}
		batch.Seed++
		if reflect.DeepEqual(first, sample(t, f, 1, batch)) {
			t.Error("another seed gives the same tally")
		}
	}
}

// With one hit point each, a hits at least once just when it wins.
func TestWatchesSeeTheVeryFightsThatAreTallied(t *testing.T) {
	t.Parallel()
	tally := sample(t, prepare(t, toy.Duel(1, 1, engine.Once).Hitting(0.3)), 2, Batch{Duels: 100_000, Ask: engine.Ask{Watches: anyHit}})
	seen, wins := tally[engine.Measure{Kind: engine.Seen, Name: "hit"}], tally[engine.Measure{Kind: engine.Wins}]
	if !reflect.DeepEqual(seen, wins) {
		t.Errorf("seen in %v fights, but won %v", seen, wins)
	}
}

func TestAskingForEndsPlaysTheSameFights(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		f := prepare(t, toy.Random(seed))
		asked := sample(t, f, 1, Batch{Duels: 2000, Ask: engine.Ask{Ends: true}})
		for _, kind := range []engine.MeasureKind{engine.Fallen, engine.AnyFallen, engine.HPLeft} {
			for side := range 2 {
				m := engine.Measure{Kind: kind, Side: side}
				if asked[m] == nil {
					t.Errorf("game %d has no %+v", seed, m)
				}
				delete(asked, m)
			}
		}
		if !reflect.DeepEqual(asked, sample(t, f, 1, Batch{Duels: 2000})) {
			t.Errorf("game %d: the other totals changed", seed)
		}
	}
}

func TestMemoryDoesNotGrowWithDuels(t *testing.T) {
	allocated := func(duels int64) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sample(t, prepare(t, toy.Duel(1, 1, engine.Once).Hitting(0.9)), 1, Batch{Duels: duels})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	// Under the race detector, pools drop some players; all 64 would come to 16 MB.
	if few, many := allocated(20_000), allocated(20_000_000); many > few+16<<20 {
		t.Errorf("20 thousand duels allocate %d bytes, and 20 million %d", few, many)
	}
}

func TestCancellingStopsEveryPlayer(t *testing.T) {
	t.Parallel()
	for _, paired := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		batch := Batch{Duels: 1e15, Paired: paired, Progress: func(int64) { cancel() }}
		if _, err := prepare(t, toy.Duel(9, 9, engine.Once)).Sample(ctx, engine.NewPool(2), batch); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		cancel()
	}
}

func TestSolveDeclinesPastItsBudget(t *testing.T) {
	t.Parallel()
	if _, err := prepare(t, toy.Duel(500, 500, engine.Once)).Solve(t.Context(), engine.Ask{}, Effort{Budget: 1e6}); !isTooLarge(err) {
		t.Errorf("got %v", err)
	}
}
