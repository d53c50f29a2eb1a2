package host

import (
	"context"
	"slices"
	"sync"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/lint"
	"riposte/variants/internal/outcomes"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/vm"
)

// Program is a compiled rule file, shared by every matchup of it.
type Program struct {
	Source   *explain.Source
	Declared *schema.Declarations
	lint.Findings
	CheckAt configs.Place // where def check(me) is, if the file has one

	code      *vm.Program
	hooks     [engine.Hooks]*vm.Function
	exchanges bool
	reach     reach
	idle      *idleMachines
	checker   func() (*Program, error) // the copy that lists its check
}

// Dialect is the Starlark of rule files.
var Dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}

// Compile reads a rule file, runs its top level and checks it for slips.
func Compile(file, text string) (*Program, error) {
	p, err := compile(file, text)
	if err != nil {
		return nil, err
	}
	if p.Slips != nil {
		return nil, p.Slips
	}
	return p, nil
}

// compile lets slips pass, as tests of the machine must: random files are full of them.
func compile(file, text string) (*Program, error) {
	words := vm.Names()
	p := &Program{Source: explain.NewSource(file, text, words), idle: new(idleMachines)}
	p.checker = sync.OnceValues(func() (*Program, error) { return compile(file, text+"\n"+checkLines) })
	tree, err := Dialect.Parse(file, text, 0)
	if err == nil {
		err = checkNesting(tree)
	}
	if err == nil {
		err = resolve.File(tree, func(name string) bool { return slices.Contains(words, name) }, starlark.Universe.Has)
	}
	if err == nil {
		p.Source.FindLoops(tree)
		p.noteCheck(tree)
		onlyChecks := p.CheckAt.Line > 0 && definitionOf(tree, "act") == nil && definitionOf(tree, engine.Exchange) == nil
		p.code, err = vm.Load(tree, append(lint.HookNames(), checkStep), func(d *schema.Declarations) error { return d.Finish(file, onlyChecks) })
	}
	if err != nil {
		return nil, p.Source.Explain(err)
	}
	p.Declared, p.reach = p.code.Declared, reachOf(tree, p.code.Layout)
	p.Declared.Decisions = decisionsOf(tree)
	_, choosesFoe := p.code.Globals["choose_foe"].(*vm.Function)
	if err := p.Declared.Complete(p.evaluate, choosesFoe); err != nil {
		return nil, p.Source.Explain(err)
	}
	p.Findings, err = lint.Check(lint.File{Source: p.Source, Tree: tree, Globals: p.code.Globals, Declared: p.Declared, Words: words, HasCheck: p.CheckAt.Line > 0})
	if err != nil {
		return nil, err
	}
	for _, h := range engine.Signatures {
		if f, found := p.Hooks[h.Name].(*vm.Function); found {
			p.hooks[h.Hook] = f
			p.exchanges = p.exchanges || h.Name == engine.Exchange
		}
	}
	if f, found := p.code.Globals[checkStep].(*vm.Function); found {
		p.hooks = [engine.Hooks]*vm.Function{engine.StartTurn: f}
	}
	return p, nil
}

// CanFight is false for a file that has only a check.
func (p *Program) CanFight() bool { return p.hooks[engine.Act] != nil }

func (p *Program) borrow(ctx context.Context) machine {
	m := p.idle.take()
	if m.Machine == nil {
		m.Machine = p.code.NewMachine()
		m.Lister = outcomes.NewLister(m.Machine)
	}
	m.Start(ctx)
	return m
}

func (p *Program) giveBack(m machine) {
	if m.Crowded() || m.Graph().Size() > maxRemembered {
		m.Renew()
	}
	m.Stop()
	m.Graph() // lets go of the old one, if the machine was renewed
	p.idle.put(m)
}

// evaluate is the schema.Evaluator for stats that follow others.
func (p *Program) evaluate(f schema.Function, me starlark.Value, options []schema.Value) (starlark.Value, error) {
	m := p.borrow(context.Background())
	defer p.giveBack(m)
	m.Bind(nil, keepAll(m, toStarlark(options)), p.hooks)
	v, err := m.Call(f.(*vm.Function), me)
	return v, p.Source.Explain(err)
}

func toStarlark(values []schema.Value) []starlark.Value {
	all := make([]starlark.Value, len(values))
	for i, v := range values {
		all[i] = schema.ToStarlark(v)
	}
	return all
}

func keepAll(m machine, values []starlark.Value) []vm.Value {
	kept := make([]vm.Value, len(values))
	for i, v := range values {
		kept[i] = m.Keep(v)
	}
	return kept
}
