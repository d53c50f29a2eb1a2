package tables

import (
	"reflect"
	"testing"

	"riposte/engine"
	"riposte/engine/internal/toy"
)

func tablesOf(t *testing.T, rules engine.Rules) (*Tables, Extent) {
	t.Helper()
	made, extent, err := Make(t.Context(), rules, Order{Afford: func(Extent) (int, error) { return 0, nil }})
	if err != nil {
		t.Fatal(err)
	}
	return made, extent
}

func TestBothLoopsPlayTheSameFights(t *testing.T) {
	made, _ := tablesOf(t, toy.Duel(5, 7, engine.Rerolled).Hitting(0.3))
	play := func(compact bool) *accumulator {
		g := newPackedGraph(made.graph)
		if !compact {
			g.columns = append(g.columns, make([]column, compactSize)...)
		}
		sums, err := g.play(t.Context(), 9, 5000, func(int64) {})
		if err != nil || g.isCompact() != compact {
			t.Fatal(err, g.isCompact())
		}
		return sums
	}
	if !reflect.DeepEqual(play(true), play(false)) {
		t.Error("the compact and the general loop differ")
	}
}

// The planner's tests play these games, so they must reach both loops.
func TestRandomGamesAreNotAllCompact(t *testing.T) {
	const games = 30
	wide := 0
	for seed := range uint64(games) {
		made, _ := tablesOf(t, toy.Random(seed))
		wide += bit(!made.packed().isCompact())
	}
	if wide == 0 || wide == games {
		t.Errorf("%d of %d games are not compact", wide, games)
	}
}

// A mark that counts wounds is bounded by hit points, though its own outcomes never say so.
func TestWoundCountersDoNotSeemEndless(t *testing.T) {
	rules := toy.Duel(3, 3, engine.AFirst)
	hitting := rules.Steps
	rules.Steps = func(s *engine.State, step engine.Step) ([]engine.Outcome, error) {
		outcomes, err := hitting(s, step)
		wounds := engine.Effect{Kind: engine.SetMark, Fighter: step.Foe, Amount: s.Marks(step.Foe)[0] + 1}
		outcomes[0].Effects = append(outcomes[0].Effects, wounds)
		return outcomes, err
	}
	if _, extent := tablesOf(t, rules); extent.Situations != 2*3*3 {
		t.Errorf("want 18 situations, got %+v", extent)
	}
}

func TestIdleHooksLeaveTheTablesAsTheyAre(t *testing.T) {
	plain, _ := tablesOf(t, toy.Duel(3, 4, engine.Once))
	for _, h := range []engine.Hook{engine.StartRound, engine.StartTurn, engine.EndTurn, engine.EndRound, engine.StartFight, engine.EachRound} {
		rules := toy.Duel(3, 4, engine.Once)
		hitting := rules.Steps
		rules.Fight.Has[h] = true
		rules.Steps = func(s *engine.State, step engine.Step) ([]engine.Outcome, error) {
			if step.Hook == h {
				return []engine.Outcome{{P: 1}}, nil
			}
			return hitting(s, step)
		}
		if hooked, _ := tablesOf(t, rules); hooked.Fingerprint() != plain.Fingerprint() {
			t.Errorf("hook %d changes them", h)
		}
	}
}

// Nobody is hurt, so the edges are the same whatever the hit points that the rules read.
func TestFingerprintTellsEndingsApart(t *testing.T) {
	with := func(hp int32) string {
		rules := toy.Duel(hp, 1, engine.AFirst)
		rules.Steps = func(s *engine.State, step engine.Step) ([]engine.Outcome, error) {
			if s.Health[step.Me].IsUnknown() {
				return nil, &engine.NeedsHP{Fighter: step.Me}
			}
			return []engine.Outcome{{P: 1, Effects: []engine.Effect{{Kind: engine.Count, Fighter: step.Me, Amount: 1}}}}, nil
		}
		made, _ := tablesOf(t, rules)
		return made.Fingerprint()
	}
	if with(3) == with(4) {
		t.Error("fights that leave different hit points have one fingerprint")
	}
}
