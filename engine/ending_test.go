package engine

import (
	"fmt"
	"math"
	"reflect"
	"testing"
)

var (
	askEnds   = Watch{"ends", []Measure{{Kind: Ends}}}
	aLostSome = Watch{"fallen", []Measure{{Kind: Fallen, Side: A}}}
)

// Two of a, with 2 hit points each, go first against one of b with 1, for one
// round. Both miss one time in four, and then b hits one time in two.
func TestEndingsMatchSumsByHand(t *testing.T) {
	setup := duelSetup(2, 1, AFirst)
	setup.Sides[A].Count, setup.MaxRounds = 2, 1
	got := solve(t, toy{setup: setup, steps: hitting(0.5)}, askEnds, aLostSome)
	for i, want := range []float64{0, 3.0 / 4, 4 - 1.0/8, 1.0 / 4} {
		if m := endMeasures[i]; got[m] == nil || math.Abs(got.Total(m)-want) > 1e-12 {
			t.Errorf("%+v = %v, want %v", m, got[m], want)
		}
	}
	if seen := got[Measure{Kind: Seen, Name: askEnds.Name}]; seen != nil {
		t.Errorf("the request for the ends has a Seen of %v", seen)
	}
}

// bruteEndings follows every fight with all hit points in the situation, and no graph.
func bruteEndings(t *testing.T, rules toy, either Watch) Tally {
	type state struct {
		situation
		round int
		lucky bool
	}
	r, tally := newReferee(rules.setup, [2]bool{true, true}), Tally{}
	opening, _ := r.opening()
	for chances := map[state]float64{{opening, 1, false}: 1}; len(chances) > 0; {
		later := map[state]float64{}
		for at, p := range chances {
			turn := r.turn(&at.situation)
			outcomes, err := outcomesOf(t.Context(), rules, r.step(&at.situation, turn))
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range outcomes {
				var res result
				r.record(turn.side, &o, &res)
				next := at
				next.lucky = at.lucky || either.fires(&res, r.measures.values)
				tr := r.apply(&next.situation, turn, &res, 0)
				if next.round += bit(tr.newRound); tr.verdict == going && next.round <= r.MaxRounds {
					later[next] += p * o.P
					continue
				}
				var fallen [2]int
				for side := range r.Sides {
					for _, f := range next.fighters[side][:r.Sides[side].Count] {
						hp := r.points.values[f.health][0]
						fallen[side] += bit(hp == 0)
						tally.add(Measure{Kind: HPLeft, Side: side}, 0, 1, p*o.P*float64(hp))
					}
					tally.add(Measure{Kind: Fallen, Side: side}, 0, 1, p*o.P*float64(fallen[side]))
				}
				tally.add(Measure{Kind: Seen, Name: aLostSome.Name}, 0, 1, p*o.P*float64(bit(fallen[A] > 0)))
				tally.add(Measure{Kind: Seen, Name: either.Name}, 0, 1, p*o.P*float64(bit(fallen[B] > 0 || next.lucky)))
			}
		}
		chances = later
	}
	return tally
}

func TestEndingsMatchBruteForceOnRandomGames(t *testing.T) {
	either := Watch{"either", []Measure{{Kind: Counted, Name: "luck"}, {Kind: Fallen, Side: B}}}
	watches := []Watch{aLostSome, askEnds, either}
	for seed := range uint64(80) {
		rules := randomToy(seed)
		want, exact := bruteEndings(t, rules, either), solve(t, rules, watches...)
		for m := range want {
			if got := exact.Total(m); math.Abs(got-want.Total(m)) > 1e-9*max(1, got) {
				t.Errorf("game %d: %+v = %v, want %v", seed, m, got, want.Total(m))
			}
		}
		for _, duels := range []int64{32_000, 1_600} {
			rules.plain = duels < 10_000
			sampled := sample(t, rules, 2, Batch{Duels: duels, Seed: seed, Watches: watches})
			compareTallies(t, fmt.Sprintf("game %d, plain %v", seed, rules.plain), exact, sampled, float64(duels))
		}
	}
}

func TestAskingForEndingsPlaysTheSameFights(t *testing.T) {
	for seed := range uint64(20) {
		rules := randomToy(seed)
		rules.plain = seed%4 == 0
		asked := sample(t, rules, 1, Batch{Duels: 2000, Watches: []Watch{askEnds}})
		for _, m := range endMeasures {
			if asked[m] == nil {
				t.Errorf("game %d has no %+v", seed, m)
			}
			delete(asked, m)
		}
		if !reflect.DeepEqual(asked, sample(t, rules, 1, Batch{Duels: 2000})) {
			t.Errorf("game %d: the other totals changed", seed)
		}
	}
}

// Nobody is hurt, so the tables are the same whatever the hit points that the rules read.
func TestFingerprintTellsEndingsApart(t *testing.T) {
	with := func(hp int) string {
		return prepare(t, toy{setup: duelSetup(hp, 1, AFirst), reads: true, steps: func(Step) []Outcome {
			return []Outcome{{P: 1, Events: []Event{attackEvent}}}
		}}).Fingerprint()
	}
	if with(3) == with(4) {
		t.Error("fights that leave different hit points have one fingerprint")
	}
}
