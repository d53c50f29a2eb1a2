package host

import (
	"context"
	"math/rand/v2"
	"slices"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/battle"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/vm"
	"riposte/variants/internal/words"
)

var errNotTabled = &engine.TooLarge{
	Cause: "this is an encounter, and not a fight of two kinds of plain fighter",
	Cure:  "Play it with engine.Prepare or engine.Tell, and not step by step",
}

// pair is the rules as tables have them: a step knows only its two fighters,
// numbered by role, and marks are text that any machine can read.
type pair struct {
	session
	state   *battle.State
	blocks  [2][]vm.Value // by side
	decoded map[engine.Marks][]vm.Value
	encoded map[vm.Value][]byte
	cells   []uint64
	text    []byte
}

func (r *Rules) front(side int) *member { return r.members[r.setup.Teams[side].From] }

func encodeAll(values []starlark.Value) engine.Marks {
	var text []byte
	for _, v := range values {
		text, _ = words.Encode(text, v) // checked as it was worked out
	}
	return engine.Marks(text)
}

// Setup describes the fight for tables. Of an encounter, it gives each side's first fighter.
func (r *Rules) Setup() engine.Setup {
	s := &r.setup
	setup := engine.Setup{
		Shared: encodeAll(r.shared), Initiative: s.Initiative, MaxRounds: s.MaxRounds,
		Exchanges: s.Exchanges, StartsRounds: s.Has[battle.StartRound], RollsInitiative: s.Has[battle.Initiative],
	}
	for side := range setup.Sides {
		m, team := r.front(side), s.Teams[side]
		setup.Sides[side] = engine.Side{Count: int(team.To - team.From), Plan: m.plan, Marks: encodeAll(m.cells[s.FirstMark:])}
		for pool, name := range s.Pools {
			setup.Sides[side].Pools = append(setup.Sides[side].Pools, engine.HitPoints{Name: name, HP: int(m.full[pool])})
		}
	}
	return setup
}

func (r *Rules) newPair(ctx context.Context) (*pair, error) {
	if !r.tabled {
		return nil, errNotTabled
	}
	setup := r.setup
	setup.Fighters, setup.Kinds = make([]battle.Fighter, 2), nil
	p := &pair{session: r.newSession(ctx), state: battle.NewState(&setup), decoded: map[engine.Marks][]vm.Value{}, encoded: map[vm.Value][]byte{}}
	m := p.machine
	for side := range p.blocks {
		p.blocks[side] = keepAll(m, r.front(side).cells[:setup.FirstMark])
		p.blocks[side][m.Layout.Label.At] = m.Keep(starlark.String(schema.SideNames[side]))
	}
	m.Pair = true
	m.Bind(p.state, keepAll(m, r.options), r.hooks)
	return p, nil
}

// Lend gives the rules for the making of one set of tables, at no more than so much work.
func (r *Rules) Lend(ctx context.Context, budget float64) (engine.LentRules, error) {
	p, err := r.newPair(ctx)
	if err != nil {
		return nil, err
	}
	p.List(budget)
	return p, nil
}

// Outcomes is for engine.Rules, as is Play.
func (r *Rules) Outcomes(ctx context.Context, step engine.Step) ([]engine.Outcome, error) {
	const budget = 2e9
	lent, err := r.Lend(ctx, budget)
	if err != nil {
		return nil, err
	}
	defer lent.Close()
	return lent.Outcomes(ctx, step)
}

func (r *Rules) Play(ctx context.Context, step engine.Step, dice *rand.Rand, notes *[]string) (engine.Outcome, error) {
	p, err := r.newPair(ctx)
	if err != nil {
		return engine.Outcome{}, err
	}
	defer p.Close()
	return p.Play(ctx, step, dice, notes)
}

func (p *pair) Setup() engine.Setup { return p.rules.Setup() }

var pairHooks = [...]battle.Hook{engine.Act: battle.Act, engine.StartRound: battle.StartRound, engine.RollInitiative: battle.Initiative}

func (p *pair) load(step engine.Step) {
	s := p.state
	s.Step = battle.Step{Hook: pairHooks[step.Kind], Action: uint8(step.Action), Me: engine.Me, Foe: engine.Foe}
	for role := range s.Fighters {
		side, block := step.Side^role, s.Cells[role*s.Stride:][:s.Stride]
		s.Fighters[role] = battle.Fighter{Side: int32(side), Full: p.rules.front(side).full}
		s.Health[role] = battle.Health{Points: s.Fighters[role].Full, Standing: step.HP[role] != 0}
		s.Health[role].Points[0] = int32(step.HP[role])
		for i, v := range p.blocks[side] {
			block[i] = uint64(v)
		}
		p.decode(block[s.FirstMark:], step.Marks[role])
	}
	p.decode(s.Shared(), step.Shared)
}

func (p *pair) decode(into []uint64, marks engine.Marks) {
	values, known := p.decoded[marks]
	if !known {
		for rest := string(marks); rest != ""; {
			var v starlark.Value
			v, rest = words.Decode(rest)
			values = append(values, p.machine.Keep(v))
		}
		p.decoded[marks] = values
	}
	for i := range into {
		if into[i] = uint64(vm.Unbound); i < len(values) {
			into[i] = uint64(values[i])
		}
	}
}

// marksAfter returns some marks with the changes of one kind that a fighter has among some effects.
func (p *pair) marksAfter(before engine.Marks, cells []uint64, first int, effects []battle.Effect, kind battle.EffectKind, fighter int32) engine.Marks {
	p.cells = append(p.cells[:0], cells...)
	for _, e := range effects {
		if e.Kind == kind && e.Fighter == fighter {
			p.cells[e.Slot] = e.Amount
		}
	}
	if slices.Equal(p.cells, cells) {
		return before
	}
	p.text = p.text[:0]
	for _, cell := range p.cells[first:] {
		v := vm.Value(cell)
		if p.encoded[v] == nil {
			p.encoded[v], _ = words.Encode(nil, p.machine.Value(v)) // checked as it was assigned
		}
		p.text = append(p.text, p.encoded[v]...)
	}
	return engine.Marks(p.text)
}

func (p *pair) outcome(step engine.Step, from battle.Outcome) engine.Outcome {
	s, o := p.state, engine.Outcome{P: from.P, Marks: step.Marks, Shared: step.Shared, Rank: from.Result}
	marked := false
	for i, e := range from.Effects {
		switch harm := &o.Harm[e.Fighter]; e.Kind {
		case battle.Count:
			o.Events = append(slices.Grow(o.Events, len(from.Effects)-i), engine.Event{For: int(e.Fighter), Name: p.machine.Events()[e.Slot], Times: int(e.Amount)})
		case battle.Drop:
			harm.Drop = true
		case battle.Hurt:
			if harm.Damage[0] += int32(e.Amount); e.Slot > 0 {
				harm.Damage[e.Slot] += int32(e.Amount)
			}
		default:
			marked = true
		}
	}
	if marked {
		o.Shared = p.marksAfter(o.Shared, s.Shared(), 0, from.Effects, battle.SetShared, 0)
		for role := range o.Marks {
			o.Marks[role] = p.marksAfter(o.Marks[role], s.Cells[role*s.Stride:][:s.Stride], s.FirstMark, from.Effects, battle.SetMark, int32(role))
		}
	}
	return o
}

func (p *pair) Outcomes(ctx context.Context, step engine.Step) ([]engine.Outcome, error) {
	p.load(step)
	listed, err := p.machine.Outcomes()
	if err != nil {
		return nil, p.rules.explain(ctx, err, p.state.Step, p.rules.front(step.Side))
	}
	outcomes := make([]engine.Outcome, len(listed))
	for i, o := range listed {
		outcomes[i] = p.outcome(step, o)
	}
	return outcomes, nil
}

func (p *pair) Play(ctx context.Context, step engine.Step, dice *rand.Rand, notes *[]string) (engine.Outcome, error) {
	m := p.machine
	p.load(step)
	m.Env.Thrower, m.Env.Notes = dice, notes
	m.SetMode(vm.Recording)
	result, err := m.Play(p.state.Step, 0)
	if err != nil {
		return engine.Outcome{}, p.rules.explain(ctx, err, p.state.Step, p.rules.front(step.Side))
	}
	return p.outcome(step, battle.Outcome{Effects: m.Effects(), Result: result}), nil
}
