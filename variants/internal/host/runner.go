package host

import (
	"context"

	"go.starlark.net/starlark"

	"riposte/internal/battle"
	"riposte/internal/heavy"
	"riposte/variants/internal/vm"
)

// session is a machine on loan for one matchup.
type session struct {
	rules   *Rules
	ctx     context.Context
	machine *vm.Machine
	permit  heavy.Permit
	held    int // bytes that the borrower has, besides the machine's
}

func (r *Rules) newSession(ctx context.Context) session {
	s := session{rules: r, ctx: ctx, machine: r.borrow(ctx)}
	s.machine.Env.IsNegativePool = r.isNegativePool
	return s
}

// List gets ready to list outcomes, at no more than so much work.
func (s *session) List(budget float64) {
	s.machine.SetMode(vm.Listing)
	s.machine.Graph().Begin(budget, func() error { return s.Need(s.held) })
}

// Need waits until there is room for so many bytes, and for the machine's own.
func (s *session) Need(bytes int) error {
	s.held = bytes
	if err := s.permit.Need(s.ctx, bytes+s.machine.Graph().Bytes); err != nil {
		return err
	}
	return s.ctx.Err()
}

func (s *session) Close() {
	s.rules.giveBack(s.machine)
	s.permit.Release()
}

// runner is a battle.Runner.
type runner struct {
	session
	*vm.Machine // so that Play, the hot path, goes straight to the machine
	state       *battle.State
}

// Open is for battle.Rules.
func (r *Rules) Open(ctx context.Context) (battle.Runner, error) {
	run := &runner{session: r.newSession(ctx), state: battle.NewState(&r.setup)}
	run.Machine = run.machine
	run.bind()
	run.machine.SetMode(vm.Playing)
	return run, ctx.Err()
}

func (r *runner) bind() {
	m, state := r.machine, r.state
	var block []vm.Value
	for f, member := range r.rules.members {
		if f == 0 || member != r.rules.members[f-1] {
			block = keepAll(m, member.cells)
		}
		block[m.Layout.Label.At] = m.Keep(starlark.String(state.Fighters[f].Label))
		for i, v := range block {
			state.Start[f*state.Stride+i] = uint64(v)
		}
	}
	for i, v := range keepAll(m, r.rules.shared) {
		state.Start[len(state.Fighters)*state.Stride+i] = uint64(v)
	}
	m.Bind(state, keepAll(m, r.rules.options), r.rules.hooks)
}

func (r *runner) State() *battle.State { return r.state }

func (r *runner) Refresh() {
	if r.machine.Crowded() {
		r.machine.Renew()
		r.bind()
	}
	r.machine.NewFight()
}

func (r *runner) Log(notes *[]string) {
	r.machine.Env.Notes = notes
	r.machine.SetMode(vm.Playing)
}

func (r *runner) Outcomes() ([]battle.Outcome, error) {
	outcomes, err := r.machine.Outcomes()
	if err != nil {
		return nil, r.Explain(err)
	}
	return outcomes, nil
}

func (r *runner) Explain(err error) error {
	return r.rules.explain(r.ctx, err, r.state.Step, r.rules.members[r.state.Step.Me])
}

func (r *runner) Work() float64 {
	if r.machine.Env.Listing {
		return r.machine.Graph().Work
	}
	return float64(r.machine.Steps())
}
