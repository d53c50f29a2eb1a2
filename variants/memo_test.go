package variants_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"

	"riposte/analysis"
	"riposte/configs"
	"riposte/engine/planner"
	"riposte/variants"
)

// Each setting here is read only somewhere that a remembered table could hide.
const hiddenReads = `
stat("hp", 4)
stat("luck", 0)
option("deep", 1)
option("rare", 1)
option("gate", False)
option("gated", 1)
mark("ready", False)
weapon("axe", edge = 1)

def inner():
    return roll("d2") + options.deep

def middle(n):
    if options.gate:
        return roll(inner) + options.gated
    return roll(inner) + (options.rare if roll("d3") == n else 0)

def outer(n):
    return roll(middle, n)

def kind(v):
    return len(type(v))

def act(me, foe):
    count("attack")
    count("kinds", times = roll(kind, 1) + 10 * roll(kind, 1.0) + 100 * roll(kind, True))
    if roll("d2") == 1:
        me.ready = True
    if me.ready:
        hurt(foe, me.weapon.edge)
    if roll("d4") == 4:
        hurt(foe, roll(outer, 3) + (foe.luck if foe.hp_left < 3 else 0))
        me.ready = False
`

// grid lists every combination of some settings' values.
func grid(axes ...[]string) []string {
	cells := []string{""}
	for _, axis := range axes {
		var longer []string
		for _, cell := range cells {
			for _, value := range axis[1:] {
				longer = append(longer, fmt.Sprintf("%s %s=%s", cell, axis[0], value))
			}
		}
		cells = longer
	}
	return cells
}

// tables returns a fingerprint of every table of a matchup.
func tables(t *testing.T, set *variants.RuleSet, cell string) string {
	rules, err := resolve(t, set, cell).Rules()
	if err != nil {
		t.Error(err)
		return ""
	}
	fight, err := planner.Prepare(context.Background(), rules)
	if err != nil || !fight.HasTables() {
		t.Errorf("%s has no tables: %v", cell, err)
		return ""
	}
	return fight.Fingerprint()
}

func TestRememberingChangesNothing(t *testing.T) {
	t.Parallel()
	for rules, cells := range map[string][]string{
		hiddenReads: grid([]string{"options.deep", "0", "1"}, []string{"options.rare", "0", "1"}, []string{"options.gate", "false", "true"},
			[]string{"options.gated", "0", "2"}, []string{"b.luck", "0", "1"}, []string{"a.weapon.edge", "1", "2"}),
		"roll-under": grid([]string{"a.skill", "62", "100"}, []string{"options.rounding", "down", "up"}, []string{"options.crit_on_19", "false", "true"}),
		"percentile": grid([]string{"options.wounds", "total", "locations"}, []string{"b.dodge", "0", "70"}),
		"roll-over":  grid([]string{"options.ties", "attacker", "defender"}, []string{"options.half_rounding", "down", "up"}, []string{"options.defence_floor", "5", "12"}),
	} {
		want := map[string]string{}
		for _, cell := range cells {
			want[cell] = tables(t, load(t, rules), cell) // a file just loaded remembers nothing
		}
		check := func(set *variants.RuleSet, order []string) {
			for _, cell := range order {
				if tables(t, set, cell) != want[cell] {
					t.Errorf("%s%s: remembering changed the tables", set.Name, cell)
				}
			}
		}
		backwards := slices.Clone(cells)
		slices.Reverse(backwards)
		check(load(t, rules), cells)
		check(load(t, rules), backwards)

		shared := load(t, rules)
		var workers sync.WaitGroup
		for _, order := range [][]string{cells, backwards, cells, cells[len(cells)/2:]} {
			workers.Go(func() { check(shared, order) })
		}
		workers.Wait()
	}
}

// The test above compares the host with itself, so this ties it to sums done by hand.
func TestHiddenReadsCount(t *testing.T) {
	rules := load(t, hiddenReads)
	for _, c := range []struct {
		settings string
		blow     float64 // the mean of outer
	}{{"", 2.5 + 1.0/3}, {"options.deep=3", 4.5 + 1.0/3}, {"options.rare=4", 2.5 + 4.0/3}, {"options.gate=true", 3.5}, {"options.gate=true options.gated=5", 7.5}} {
		// "int", "float" and "bool" have 3, 5 and 4 letters.
		wantExact(t, rules, firstTurn+c.settings, metrics{"a.damage": 0.5 + c.blow/4, "a.kinds": 453})
	}
}

// It is small enough for the race detector, and uses all that workers share: idle machines, dice and pools of them.
func TestWorkersShareOneRuleSet(t *testing.T) {
	text := hiddenReads + `
def end_turn(me):
    count("high", times = rolls("3d7")[0] + roll("2d11"))
`
	cells := grid([]string{"options.deep", "0", "1"}, []string{"options.gate", "false", "true"})
	answers := func(set *variants.RuleSet) (all []float64) {
		for _, cell := range cells {
			for _, q := range []analysis.Question{{Method: configs.Exact}, {Method: configs.Sample, Duels: 64, Set: settings(t, "both.count=13")}} {
				q.Rules, q.Set = set, append(q.Set, settings(t, "fight.max_rounds=2"+cell)...)
				r, err := analysis.NewLab(2, nil).Duel(t.Context(), analysis.Ask(q))
				if err != nil {
					t.Error(err)
					return nil
				}
				all = append(all, r.Metric("a.high").Value, r.Metric("a.damage").Value)
			}
		}
		return all
	}
	shared, got := load(t, text), make([][]float64, 3)
	var workers sync.WaitGroup
	for i := range got {
		workers.Go(func() { got[i] = answers(shared) })
	}
	workers.Wait()
	want := answers(load(t, text))
	for _, own := range got {
		if !slices.Equal(own, want) {
			t.Errorf("one of several workers finds %v, and one alone %v", own, want)
		}
	}
}
