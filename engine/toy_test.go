package engine

import (
	"context"
	"math/rand/v2"
)

// toy is a rule set written straight as outcomes.
type toy struct {
	setup Setup
	steps func(Step) []Outcome
	reads bool // hit points
	plain bool // refuses to be tabulated
}

func (t toy) Setup() Setup { return t.setup }

func (t toy) Outcomes(_ context.Context, step Step) ([]Outcome, error) {
	if t.plain {
		return nil, &TooLarge{Cause: "asked not to"}
	}
	for role, hp := range step.HP {
		if t.reads && hp == UnknownHP {
			return nil, &NeedsHP{Of: role}
		}
	}
	return t.steps(step), nil
}

func (t toy) Play(_ context.Context, step Step, dice *rand.Rand, _ *[]string) (Outcome, error) {
	outcomes := t.steps(step)
	for left := dice.Float64(); len(outcomes) > 1 && left > outcomes[0].P; outcomes = outcomes[1:] {
		left -= outcomes[0].P
	}
	return outcomes[0], nil
}

func duelSetup(hpA, hpB int, initiative Initiative) Setup {
	side := func(hp int) Side { return Side{Count: 1, Plan: []string{""}, Pools: []HitPoints{{HP: hp}}} }
	return Setup{Sides: [2]Side{side(hpA), side(hpB)}, Initiative: initiative, MaxRounds: 100}
}

var attackEvent = Event{Name: Attack, Times: 1}

// hitting hits for 1 with some chance.
func hitting(p float64) func(Step) []Outcome {
	return func(Step) []Outcome {
		hit := Outcome{P: p, Events: []Event{attackEvent, {Name: "hit", Times: 1}}}
		hit.Harm[Foe].Damage[0] = 1
		return []Outcome{hit, {P: 1 - p, Events: []Event{attackEvent}}}
	}
}

// randomToy makes up a game that uses any of the engine's features.
func randomToy(seed uint64) toy {
	r := rand.New(rand.NewPCG(seed, 0))
	sometimes := func() bool { return r.IntN(3) == 0 }
	t := toy{reads: r.IntN(5) == 0, setup: Setup{
		Initiative: []Initiative{Once, EachRound, AFirst, BFirst, Simultaneous}[r.IntN(5)], MaxRounds: 1 + r.IntN(9),
		Exchanges: r.IntN(5) == 0, StartsRounds: sometimes(), RollsInitiative: sometimes(),
	}}
	// Large hit points push lanes into later words.
	scale, pools := []int{1, 1, 5000}[r.IntN(3)], 1+r.IntN(3)
	for side := range t.setup.Sides {
		s := Side{Count: 1 + r.IntN(2), Plan: make([]string, 1+bit(!t.setup.Exchanges && sometimes()))}
		for range pools {
			s.Pools = append(s.Pools, HitPoints{HP: scale * (1 + r.IntN(4))})
		}
		t.setup.Sides[side] = s
	}
	t.steps = func(step Step) []Outcome {
		hash := uint64(step.Kind) + 4*uint64(step.Side+2*step.Action) + 16*uint64(len(step.Marks[Me])+2*len(step.Marks[Foe])+4*len(step.Shared))
		if t.reads {
			hash += 128 * uint64(step.HP[Me]+7*step.HP[Foe])
		}
		r := rand.New(rand.NewPCG(seed, hash))
		outcomes, total := make([]Outcome, 1+r.IntN(4)), 0.0
		for i := range outcomes {
			o := Outcome{P: 0.1 + r.Float64(), Marks: step.Marks, Shared: step.Shared, Rank: float64(r.IntN(2))}
			total += o.P
			if step.Kind == Act && r.IntN(4) > 0 {
				o.Events = []Event{attackEvent, {For: r.IntN(2), Name: "luck", Times: 1 + r.IntN(2)}}[:1+r.IntN(2)]
			}
			for role := range 1 + bit(step.Kind == Act) {
				if r.IntN([]int{8, 2}[role]) == 0 {
					damage := int32(scale * (1 + r.IntN(3)))
					o.Harm[role].Damage[0], o.Harm[role].Damage[r.IntN(pools)] = damage, damage
				}
				o.Harm[role].Drop = r.IntN(20) == 0
				if r.IntN(6) == 0 {
					o.Marks[role] = []Marks{"", "x"}[r.IntN(2)]
				}
			}
			if r.IntN(10) == 0 {
				o.Shared = []Marks{"", "x"}[r.IntN(2)]
			}
			outcomes[i] = o
		}
		for i := range outcomes {
			outcomes[i].P /= total
		}
		return outcomes
	}
	return t
}
