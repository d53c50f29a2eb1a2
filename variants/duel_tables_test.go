package variants_test

import (
	"math"
	"testing"

	"riposte/engine"
	"riposte/engine/planner"
)

// The solver that follows states one by one shares none of the tables' short cuts, and play shares none of its.
func TestDuelsWithAnyHooksHaveTables(t *testing.T) {
	t.Parallel()
	const base = `
stat("hp", 6)
fighter("troll", hp = 8)
def act(me, foe):
    count("attack")
    hurt(foe, roll("d4") - 1)
`
	for name, c := range map[string][2]string{
		"regeneration":   {"def end_turn(me):\n    if me.name == 'troll': heal(me, roll('d2') - 1)", "b.team=troll"},
		"raising a foe":  {"def end_round(me):\n    if roll('d4') == 1: heal(me.foes[0] if me.foes else me, 2)", "fight.initiative=simultaneous"},
		"a last stand":   {"def fallen_turn(me): heal(me, roll('d2') - 1)", "fight.initiative=simultaneous"},
		"a late round":   {"def start_round(me):\n    if fight.round > 2: hurt(me, 1)", ""},
		"every round":    {"def start_turn(me): hurt(me, fight.round % 2)", "fight.max_rounds=9"},
		"a foe chosen":   {"def choose_foe(me): return pick(me.foes)", "fight.turns=alternate"},
		"fighters' turn": {"def initiative(me): return roll('d4') + me.hp", "b.team=troll fight.turns=fighters both.targeting=random"},
	} {
		rules, err := resolve(t, load(t, base+c[0]), c[1]).Rules()
		if err != nil {
			t.Fatal(err)
		}
		fight, err := planner.Prepare(t.Context(), rules)
		if err != nil || !fight.HasTables() {
			t.Fatalf("%s has no tables: %v", name, err)
		}
		ask := engine.Ask{Ends: true}
		got, err := fight.Solve(t.Context(), ask, planner.Effort{Budget: planner.UsualBudget})
		if err != nil {
			t.Fatal(err)
		}
		want, err := engine.Solve(t.Context(), rules, ask, planner.UsualBudget)
		if err != nil {
			t.Fatal(err)
		}
		for m := range want {
			if math.Abs(got.Total(m)-want.Total(m)) > 1e-9 {
				t.Errorf("%s: %+v is %v from tables, want %v", name, m, got.Total(m), want.Total(m))
			}
		}
		const duels = 10_000
		played, err := engine.Play(t.Context(), rules, 1, duels, ask, func(int64) {})
		if wins := engine.VerdictMeasures[engine.AWon]; err != nil || math.Abs(played.Total(wins)/duels-got.Total(wins)) > 0.02 {
			t.Errorf("%s: a wins %v when played, but %v from tables: %v", name, played.Total(wins)/duels, got.Total(wins), err)
		}
	}
}
