package host

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/lint"
	"riposte/variants/internal/schema"
)

// Program is a compiled rule file, shared by every runner of it.
type Program struct {
	Source   *explain.Source
	Declared *schema.Declarations
	lint.Findings

	code     *starlark.Program
	hooks    [engine.FlipCoin]string // by kind of step: the function's name, or ""
	newHooks []string
	runners  *sync.Pool
	memo     *memo // nil to remember nothing
}

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}

// Compile reads a rule file, runs its top level and checks it for slips.
func Compile(file, text string) (*Program, error) {
	words := new(runner).words()
	p := &Program{Source: explain.NewSource(file, text, words.Keys()), runners: new(sync.Pool), memo: newMemo()}
	tree, code, err := starlark.SourceProgramOptions(dialect, file, text, words.Has)
	if err != nil {
		return nil, p.Source.Explain(err)
	}
	if code.NumLoads() > 0 {
		_, at := code.Load(0)
		return nil, p.Source.ErrorAt(at, "load is not available: a rule set is one file")
	}
	p.code = code
	p.Source.FindLoops(tree)
	r, err := newRunner(p)
	if err != nil {
		return nil, p.Source.Explain(err)
	}
	p.Declared, p.newHooks = r.declared, lint.Hooks(tree)
	if err := p.Declared.Complete(p.evaluator(r), slices.Contains(p.newHooks, "choose_foe")); err != nil {
		return nil, p.Source.Explain(err)
	}
	if p.Findings, err = lint.Check(lint.File{Source: p.Source, Tree: tree, Globals: r.globals, Declared: p.Declared, Words: words.Keys()}); err != nil {
		return nil, err
	}
	for name, kind := range map[string]engine.StepKind{"act": engine.Act, "exchange": engine.Act, "start_round": engine.StartRound, "initiative": engine.RollInitiative} {
		if r.globals.Has(name) {
			p.hooks[kind] = name
		}
	}
	return p, nil
}

// Forgetful returns the same program, working out every table afresh.
func (p *Program) Forgetful() *Program {
	twin := *p
	twin.memo = nil
	return &twin
}

// evaluator calls stats' functions on the runner that declared them, which is kept for that alone.
func (p *Program) evaluator(r *runner) schema.Evaluator {
	var mutex sync.Mutex
	return func(f schema.Function, me starlark.Value, options []schema.Value) (starlark.Value, error) {
		mutex.Lock()
		defer mutex.Unlock()
		copy(r.inputs, inputsOf(options))
		v, err := r.run(f, starlark.Tuple{me})
		r.thread.Uncancel()
		return v, p.Source.Explain(err)
	}
}

// checkPlayable refuses what the engine would play wrongly.
func (p *Program) checkPlayable(m *schema.Matchup) error {
	l := m.Lineup()
	length := func(m schema.Member) int {
		if p.Declared.PlanStat() == nil {
			return 0
		}
		return strings.Count(m.Stats[schema.ParamIndex(p.Declared.Stats, "plan")].String(), "+")
	}
	refused := len(l.B) > 1 || l.Turns != "sides" || l.Initiative == "at_once" || len(p.newHooks) > 0 || length(l.A[0]) != length(l.B[0][0]) ||
		slices.ContainsFunc(p.Declared.Locations, func(l schema.Location) bool { return !l.Fells })
	for _, team := range [][]schema.Member{l.A, l.B[0]} {
		refused = refused || len(team) > engine.MaxFighters ||
			slices.ContainsFunc(team, func(m schema.Member) bool { return m.Name != team[0].Name || m.Targeting != "first" })
	}
	if refused {
		return errors.New("this fight cannot be played yet: each side must be up to 8 identical fighters, who take turns by sides and strike the first foe")
	}
	return nil
}
