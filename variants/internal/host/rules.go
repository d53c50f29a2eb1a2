package host

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/variants/internal/schema"
)

// Rules is a matchup as the engine plays it.
type Rules interface {
	engine.Rules
	// Hint says how to make the file faster, if the tables so far were slow to make.
	Hint() string
}

type rules struct {
	*Program
	matchup *schema.Matchup
	lineup  schema.Lineup
	setup   engine.Setup
	options []input
	blocks  [2][]input // by side: the stats, then the weapon's fields
	plans   [2][]input // by side: each action's name

	// What the tables would have cost with nothing remembered, so that the
	// budget does not depend on what else has been run.
	work, tableBudget float64
	endings, listed   int
	charged           map[string]bool
}

// Rules works out the fighters' starting values, ready for the engine.
func (p *Program) Rules(m *schema.Matchup) (Rules, error) {
	if err := p.checkPlayable(m); err != nil {
		return nil, err
	}
	lineup, stats := m.Lineup(), m.RuleSet().Stats
	u := &rules{Program: p, matchup: m, lineup: lineup, options: inputsOf(lineup.Options), charged: map[string]bool{}}
	// Sides that differ need a table each. One that takes more than its share is
	// given up before it is made, not after, when the second turns out not to fit.
	if u.tableBudget = maxWork; !m.IsMirror() {
		u.tableBudget /= 2
	}
	u.setup = engine.Setup{
		Initiative: engine.Initiative(lineup.Initiative), MaxRounds: lineup.MaxRounds,
		Exchanges: p.hooks[engine.Act] == "exchange", StartsRounds: p.hooks[engine.StartRound] != "", RollsInitiative: p.hooks[engine.RollInitiative] != "",
	}
	for side, team := range [][]schema.Member{lineup.A, lineup.B[0]} {
		u.blocks[side] = inputsOf(slices.Concat(team[0].Stats, team[0].Weapon))
		hp, _ := team[0].Stats[schema.ParamIndex(stats, "hp")].Number()
		s := engine.Side{Count: len(team), Plan: []string{""}, Pools: []engine.HitPoints{{HP: int(hp)}}}
		if p.Declared.PlanStat() != nil {
			s.Plan = strings.Split(team[0].Stats[schema.ParamIndex(stats, "plan")].String(), "+")
			var plan starlark.Tuple
			for _, action := range s.Plan {
				plan, u.plans[side] = append(plan, starlark.String(action)), append(u.plans[side], plainInput(starlark.String(action)))
			}
			u.blocks[side][schema.ParamIndex(stats, "plan")] = plainInput(plan)
		}
		u.setup.Sides[side] = s
	}
	var shared [2]engine.Marks
	for side := range u.blocks {
		err := u.with(context.Background(), engine.Step{Side: side}, false, func(r *runner) (err error) {
			shared[side], err = r.startingValues(&u.setup.Sides[side])
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if u.setup.Shared = shared[engine.A]; shared[engine.A] != shared[engine.B] {
		return nil, p.Source.Explain(disputed(p.Declared, shared))
	}
	return u, nil
}

// disputed names the first shared mark that the two sides would start differently.
func disputed(d *schema.Declarations, shared [2]engine.Marks) error {
	a, b := string(shared[engine.A]), string(shared[engine.B])
	for _, m := range d.Marks {
		if !m.Shared {
			continue
		}
		var forA, forB starlark.Value
		forA, a = decode(a)
		if forB, b = decode(b); forA.String() != forB.String() {
			return m.At.Errorf("the shared mark %s starts as %s for a but %s for b. Work it out from options, not from a fighter's stats", m.Name, forA, forB)
		}
	}
	return errors.New("a shared mark starts differently for a and for b")
}

// plainInput is for values that are known to encode.
func plainInput(v starlark.Value) input {
	in, _ := newInput(v)
	return in
}

func inputsOf(values []schema.Value) []input {
	inputs := make([]input, len(values))
	for i, v := range values {
		inputs[i] = plainInput(schema.ToStarlark(v))
	}
	return inputs
}

// startingValues fills in a side's marks and pools, and returns the shared marks.
func (r *runner) startingValues(side *engine.Side) (shared engine.Marks, err error) {
	evaluate := func(v starlark.Value) (starlark.Value, error) {
		if f, isFunction := v.(*starlark.Function); isFunction {
			return r.run(f, r.fighters[:1])
		}
		return v, nil
	}
	for _, m := range r.declared.Marks {
		v, err := evaluate(m.Start)
		if err != nil {
			return "", err
		}
		in, err := newInput(v)
		if err != nil {
			return "", m.At.Errorf("the mark %s cannot start as %v", m.Name, err)
		}
		if m.Shared {
			shared += engine.Marks(in.key)
		} else {
			side.Marks += engine.Marks(in.key)
		}
	}
	for _, l := range r.declared.Locations {
		if l.Pool == 0 {
			continue
		}
		v, err := evaluate(l.HP)
		if err != nil {
			return "", err
		}
		hp, ok := schema.AsWhole(v)
		if !ok || hp < 1 || hp > engine.MaxHP {
			return "", l.At.Errorf("the location %q needs a whole number of hit points from 1 to %d, not %s", l.Name, engine.MaxHP, v)
		}
		side.Pools = append(side.Pools, engine.HitPoints{Name: l.Name, HP: hp})
	}
	return shared, nil
}

func (u *rules) Setup() engine.Setup { return u.setup }

func (u *rules) Hint() string {
	if u.work < slowWork {
		return ""
	}
	return "the dice of " + u.matchup.RuleSet().Name + " can fall in very many ways, so its tables are slow to make. " + rolledFunctionCure
}

func (u *rules) charge(t *table) error {
	if u.memo == nil || u.charged[t.id] {
		return nil
	}
	u.charged[t.id] = true
	if u.work += t.work; u.work > maxWork || t.work > u.tableBudget {
		return tooMuchWork()
	}
	if u.endings += len(t.odds); u.endings > maxAllEndings {
		return tooManyOutcomes()
	}
	for _, nested := range t.nested {
		if err := u.charge(nested); err != nil {
			return err
		}
	}
	return nil
}

func (u *rules) Outcomes(ctx context.Context, step engine.Step) (outcomes []engine.Outcome, err error) {
	err = u.with(ctx, step, true, func(r *runner) error {
		t, err := r.tableFor(u.hooks[step.Kind], func() (starlark.Value, error) { return nil, r.act() }, nil)
		if err != nil {
			return err
		}
		if u.listed += len(t.endings); u.listed > maxListed {
			return tooManyOutcomes()
		}
		outcomes = make([]engine.Outcome, len(t.endings))
		for i := range outcomes {
			outcomes[i] = r.outcome(&t.endings[i])
			outcomes[i].P = t.odds[i].p
		}
		return nil
	})
	return outcomes, err
}

func (u *rules) Play(ctx context.Context, step engine.Step, dice *rand.Rand, notes *[]string) (outcome engine.Outcome, err error) {
	err = u.with(ctx, step, true, func(r *runner) error {
		r.random, r.notes = dice, notes
		err := r.act()
		outcome = r.outcome(&r.effects)
		outcome.Events = slices.Clone(outcome.Events)
		return err
	})
	return outcome, err
}

// with lends out a runner that is set up for a step, and explains its errors.
func (u *rules) with(ctx context.Context, step engine.Step, acting bool, use func(*runner) error) error {
	r, _ := u.runners.Get().(*runner)
	if r == nil {
		var err error
		if r, err = newRunner(u.Program); err != nil {
			return u.Source.Explain(err)
		}
	}
	r.ctx, r.rules, r.step, r.acting = ctx, u, step, acting
	r.load()
	err := use(r)
	r.thread.Uncancel()
	r.ctx, r.rules, r.replay, r.random, r.notes, r.inside, r.writes = nil, nil, nil, nil, nil, 0, r.writes[:0]
	u.runners.Put(r)
	if err == nil {
		return nil
	}
	var needs *engine.NeedsHP
	var large *engine.TooLarge
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, &needs):
		return needs
	case errors.As(err, &large):
		return large
	}
	return u.Source.Explain(err, u.circumstances(step))
}

func (u *rules) circumstances(step engine.Step) string {
	settings := "the default settings"
	if given := u.matchup.Given(); len(given) > 0 {
		parts := make([]string, len(given))
		for i, s := range given {
			parts[i] = s.String()
		}
		settings = strings.Join(parts, " ")
	}
	if step.Kind == engine.Act && u.setup.Exchanges {
		return "This happened with " + settings + "."
	}
	return fmt.Sprintf("This happened for side %s, with %s.", schema.SideNames[step.Side], settings)
}

// load sets every variable for the step in hand.
func (r *runner) load() {
	l, u := r.layout, r.rules
	clear(r.inputs)
	copy(r.inputs, u.options)
	unpack := func(marks engine.Marks, base int, offsets []int) {
		for rest, i := string(marks), 0; rest != ""; i++ {
			v, after := decode(rest)
			r.inputs[base+offsets[i]], rest = input{v, rest[:len(rest)-len(after)]}, after
		}
	}
	unpack(r.step.Shared, 0, l.shared)
	for role := range r.fighters {
		block := r.inputs[l.variable(role, 0):]
		copy(block, u.blocks[r.step.Side^role])
		unpack(r.step.Marks[role], l.variable(role, 0), l.own)
		block[l.hpLeft].key = numberKey(r.step.HP[role])
	}
	if plan := u.plans[r.step.Side]; r.acting && r.step.Kind == engine.Act && plan != nil {
		r.inputs[l.variable(engine.Me, l.action)] = plan[r.step.Action]
		r.inputs[l.variable(engine.Me, l.actionNumber)] = input{starlark.MakeInt(r.step.Action + 1), numberKey(r.step.Action)}
	}
}

func numberKey(n int) string {
	return string([]byte{byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24)})
}

// outcome applies some effects to the step in hand.
func (r *runner) outcome(e *effects) engine.Outcome {
	o := engine.Outcome{Events: e.events, Harm: e.harm, Marks: r.step.Marks, Shared: r.step.Shared, Rank: e.rank}
	if len(e.writes) == 0 {
		return o
	}
	pack := func(base int, offsets []int) engine.Marks {
		r.scratch = r.scratch[:0]
		for _, offset := range offsets {
			key := r.inputs[base+offset].key
			for _, w := range e.writes {
				if w.variable == base+offset {
					key = w.key
				}
			}
			r.scratch = append(r.scratch, key...)
		}
		return engine.Marks(r.scratch)
	}
	o.Shared = pack(0, r.layout.shared)
	for role := range o.Marks {
		o.Marks[role] = pack(r.layout.variable(role, 0), r.layout.own)
	}
	return o
}
