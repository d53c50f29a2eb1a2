package host

import (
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

	code    *starlark.Program
	hooks   [engine.FlipCoin]string // by kind of step: the function's name, or ""
	runners *sync.Pool
	memo    *memo // nil to remember nothing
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
	p.Declared = r.declared
	if p.Findings, err = lint.Check(lint.File{Source: p.Source, Tree: tree, Globals: r.globals, Declared: p.Declared, Words: words.Keys()}); err != nil {
		return nil, err
	}
	for name, kind := range map[string]engine.StepKind{"act": engine.Act, "exchange": engine.Act, "start_round": engine.StartRound, "initiative": engine.RollInitiative} {
		if r.globals.Has(name) {
			p.hooks[kind] = name
		}
	}
	p.runners.Put(r)
	return p, nil
}

// Forgetful returns the same program, working out every table afresh.
func (p *Program) Forgetful() *Program {
	twin := *p
	twin.memo = nil
	return &twin
}
