package host

import (
	"context"

	"go.starlark.net/starlark"

	"riposte/engine"
	"riposte/internal/heavy"
	"riposte/internal/wyrand"
	"riposte/variants/internal/vm"
)

// runner is an engine.Runner: a machine on loan for one matchup.
type runner struct {
	machine // so that Play, the hot path, goes straight to the machine
	rules   *Rules
	ctx     context.Context
	state   *engine.State
	permit  heavy.Permit
	held    int // bytes that the borrower has, besides the machine's
}

// Open is for engine.Rules.
func (r *Rules) Open(ctx context.Context) (engine.Runner, error) {
	run := &runner{machine: r.borrow(ctx), rules: r, ctx: ctx, state: engine.NewState(&r.setup)}
	run.Env.IsNegativePool = r.isNegativePool
	run.bind()
	run.SetMode(vm.Playing)
	return run, ctx.Err()
}

// List gets ready to list outcomes, at no more than so much work.
func (r *runner) List(budget float64) {
	r.Machine.SetMode(vm.Listing)
	r.Graph().Begin(budget, func() error { return r.Need(r.held) })
}

// Need waits until there is room for so many bytes, and for the machine's own.
func (r *runner) Need(bytes int) error {
	r.held = bytes
	if err := r.permit.Need(r.ctx, bytes+r.Graph().Bytes); err != nil {
		return err
	}
	return r.ctx.Err()
}

func (r *runner) Close() {
	r.rules.giveBack(r.machine)
	r.permit.Release()
}

func (r *runner) bind() {
	m, state := r.machine, r.state
	blocks := map[*member][]vm.Value{}
	for f, member := range r.rules.members {
		block := blocks[member]
		if block == nil {
			block = keepAll(m, member.cells)
			blocks[member] = block
		}
		block[m.Layout.Label.At] = m.Keep(starlark.String(state.Fighters[f].Label))
		for i, v := range block {
			state.Start[f*state.Stride+i] = uint64(v)
		}
	}
	for i, v := range keepAll(m, r.rules.shared) {
		state.Start[len(state.Fighters)*state.Stride+i] = uint64(v)
	}
	copy(state.Cells, state.Start) // Reset passes over the reserves
	m.Bind(state, keepAll(m, r.rules.options), r.rules.hooks)
}

func (r *runner) State() *engine.State { return r.state }

func (r *runner) Refresh() {
	if r.Machine.Crowded() {
		r.Machine.Renew()
		r.bind()
	}
	r.Machine.NewFight()
}

func (r *runner) Log(notes *[]string) {
	r.Machine.Env.Notes = notes
	r.Machine.SetMode(vm.Playing)
}

func (r *runner) Outcomes() ([]engine.Outcome, error) {
	outcomes, err := r.Lister.Outcomes()
	if err != nil {
		return nil, r.Explain(err)
	}
	return outcomes, nil
}

func (r *runner) Resume(pause *engine.Pause, answer int) ([]engine.Outcome, error) {
	outcomes, err := r.Lister.Resume(pause, answer)
	if err != nil {
		return nil, r.Explain(err)
	}
	return outcomes, nil
}

func (r *runner) Read(cell uint64) engine.Reading { return r.ReadValue(vm.Value(cell)) }

func (r *runner) Reseed(seed uint64) { r.Env.Random = wyrand.Source(seed) }

func (r *runner) Explain(err error) error {
	return r.rules.explain(r.ctx, err, r.state.Step, r.rules.members[r.state.Step.Me])
}

func (r *runner) Work() float64 {
	if r.Machine.Env.Listing {
		return r.Graph().Work
	}
	return float64(r.Machine.FuelUsed())
}
