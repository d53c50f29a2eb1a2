// Package toy has rules that are written straight as outcomes, for tests of the engine.
package toy

import (
	"context"
	"math/rand/v2"
	"slices"

	"riposte/engine"
	"riposte/internal/wyrand"
)

// Rules is an engine.Rules. Each fighter has one mark, and one more is shared.
type Rules struct {
	Fight engine.Setup
	Steps func(s *engine.State, step engine.Step) ([]engine.Outcome, error)
}

// The events, by number.
const (
	Attack = iota
	Hit
)

// New returns so many of a against so many of b, each with its side's pools of hit points. Every action hits half the time.
func New(counts [2]int, pools [2][]int32, initiative engine.Initiative) *Rules {
	s := engine.Setup{Turns: engine.BySides, Initiative: initiative, MaxRounds: 100, Stride: 1, SharedMarks: 1, IgnoresFallen: true}
	s.Has[engine.Act], s.Pools = true, make([]string, len(pools[0]))
	for side, count := range counts {
		f := engine.Fighter{Side: int32(side), Kind: int32(side), Team: int32(side), Plan: []string{""}}
		for pool, hp := range pools[side] {
			f.Full[pool], s.Fells[pool] = hp, true
		}
		from := int32(len(s.Fighters))
		for f.Number = 0; int(f.Number) < count; f.Number++ {
			s.Fighters = append(s.Fighters, f)
		}
		s.Teams, s.Kinds = append(s.Teams, engine.Team{From: from, To: from + int32(count)}), append(s.Kinds, engine.Kind{Side: side})
	}
	return (&Rules{Fight: s}).Hitting(0.5)
}

// Duel is New for one against one.
func Duel(hpA, hpB int32, initiative engine.Initiative) *Rules {
	return New([2]int{1, 1}, [2][]int32{{hpA}, {hpB}}, initiative)
}

// Hitting makes every action hit for 1 with some chance.
func (r *Rules) Hitting(p float64) *Rules {
	r.Steps = func(_ *engine.State, step engine.Step) ([]engine.Outcome, error) {
		attack := engine.Effect{Kind: engine.Count, Fighter: step.Me, Slot: Attack, Amount: 1}
		hit := engine.Effect{Kind: engine.Count, Fighter: step.Me, Slot: Hit, Amount: 1}
		blow := engine.Effect{Kind: engine.Hurt, Fighter: step.Foe, Amount: 1}
		return []engine.Outcome{{P: p, Effects: []engine.Effect{blow, attack, hit}}, {P: 1 - p, Effects: []engine.Effect{attack}}}, nil
	}
	return r
}

// Random makes up a game that uses any of the features that tables can hold.
func Random(seed uint64) *Rules {
	r := rand.New(rand.NewPCG(seed, 0))
	// Large hit points push lanes into later words.
	scale, pools := []int32{1, 1, 5000}[r.IntN(3)], 1+r.IntN(3)
	var hp [2][]int32
	for range pools {
		hp[0], hp[1] = append(hp[0], scale*(1+r.Int32N(4))), append(hp[1], scale*(1+r.Int32N(4)))
	}
	orders := []engine.Initiative{engine.Once, engine.Rerolled, engine.AFirst, engine.BFirst, engine.Simultaneous}
	rules := New([2]int{1 + r.IntN(2), 1 + r.IntN(2)}, hp, orders[r.IntN(5)])
	s, reads := &rules.Fight, r.IntN(5) == 0
	s.MaxRounds, s.Exchanges = 1+r.IntN(9), r.IntN(5) == 0
	for _, h := range engine.Signatures {
		s.Has[h.Hook] = h.Hook == engine.Act || h.Hook != engine.ChooseFoe && h.Hook != engine.Payoff && r.IntN(5) == 0
	}
	s.IgnoresFallen = !s.Has[engine.FallenTurn] && !s.Has[engine.StartFight] && !s.Has[engine.EachRound]
	for _, team := range s.Teams {
		plan := make([]string, 1+r.IntN(3)/2)
		for f := team.From; f < team.To && !s.Exchanges; f++ {
			s.Fighters[f].Plan = plan
		}
	}
	rules.Steps = func(s *engine.State, step engine.Step) ([]engine.Outcome, error) {
		who := []int32{step.Me}
		if step.Hook.HasFoe() {
			who = append(who, step.Foe)
		}
		seen := uint64(step.Hook)<<8 | uint64(step.Action)<<2 | uint64(s.Fighters[step.Me].Side)<<1 | s.Shared()[0]
		for _, f := range who {
			seen = wyrand.At(seen, s.Marks(f)[0])
			if reads && s.Health[f].IsUnknown() {
				return nil, &engine.NeedsHP{Fighter: f}
			} else if reads {
				seen = wyrand.At(seen, uint64(s.Health[f].Points[0]))
			}
		}
		return randomOutcomes(rand.New(rand.NewPCG(seed, seen)), step, who, scale, pools), nil
	}
	return rules
}

func randomOutcomes(r *rand.Rand, step engine.Step, who []int32, scale int32, pools int) []engine.Outcome {
	outcomes, total := make([]engine.Outcome, 1+r.IntN(4)), 0.0
	for i := range outcomes {
		o := engine.Outcome{P: 0.1 + float64(r.Float64()), Result: float64(r.IntN(2))}
		maybe := func(oneIn int, kind engine.EffectKind, fighter int32, slot, amount int) {
			if r.IntN(oneIn) == 0 {
				o.Effects = append(o.Effects, engine.Effect{Kind: kind, Fighter: fighter, Slot: int32(slot), Amount: uint64(amount)})
			}
		}
		for role, f := range who {
			maybe([]int{8, 2}[role], engine.Hurt, f, r.IntN(pools), int(scale)*(1+r.IntN(3)))
			maybe(20, engine.Drop, f, 0, 0)
			maybe(6, engine.SetMark, f, 0, r.IntN(2))
			maybe(4, engine.Count, f, Hit, 1+r.IntN(2))
		}
		maybe(10, engine.SetShared, 0, 0, r.IntN(2))
		if step.Hook == engine.Act {
			maybe(2, engine.Count, step.Me, Attack, 1)
		}
		outcomes[i], total = o, total+o.P
	}
	for i := range outcomes {
		outcomes[i].P /= total
	}
	return outcomes
}

// Setup is for engine.Rules.
func (r *Rules) Setup() *engine.Setup { return &r.Fight }

// Open is for engine.Rules.
func (r *Rules) Open(context.Context) (engine.Runner, error) {
	run := &runner{rules: r, state: engine.NewState(&r.Fight)}
	run.state.Grow(len(run.Events()))
	return run, nil
}

type runner struct {
	rules *Rules
	state *engine.State
	steps int
}

func (r *runner) Outcomes() ([]engine.Outcome, error) {
	r.steps++
	return r.rules.Steps(r.state, r.state.Step)
}

func (r *runner) Play(step engine.Step, seed uint64) (float64, error) {
	r.state.Step = step
	outcomes, err := r.Outcomes()
	if err != nil {
		return 0, err
	}
	left := float64(wyrand.At(seed, 0)>>11) / (1 << 53)
	fallen := slices.IndexFunc(outcomes, func(o engine.Outcome) bool { left -= o.P; return left < 0 })
	o := outcomes[max(0, fallen)]
	for _, e := range o.Effects {
		r.state.Apply(e)
	}
	return o.Result, nil
}

func (r *runner) State() *engine.State    { return r.state }
func (r *runner) Events() []string        { return []string{engine.Attack, "hit"} }
func (r *runner) Work() float64           { return float64(100 * r.steps) }
func (r *runner) Explain(err error) error { return err }
func (r *runner) BusiestLine() int        { return 0 }
func (r *runner) Need(int) error          { return nil }
func (r *runner) Refresh()                {}
func (r *runner) List(float64)            {}
func (r *runner) Log(*[]string)           {}
func (r *runner) Close()                  {}

// The toy games have no decisions.

func (r *runner) Resume(*engine.Pause, int) ([]engine.Outcome, error) { return nil, nil }
func (r *runner) Read(uint64) engine.Reading                          { return engine.Reading{} }
func (r *runner) Digest(cell uint64) uint64                           { return cell }
func (r *runner) Reseed(uint64)                                       {}
