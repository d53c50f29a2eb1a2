package variants

import (
	"fmt"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/engine"
)

// program is a compiled rule file, shared by every runner of it.
type program struct {
	file     string
	lines    []string
	code     *starlark.Program
	loops    []span // outer before inner
	declared *declarations
	layout   *layout
	hooks    [engine.FlipCoin]string // by kind of step: the function's name, or ""
	runners  *sync.Pool
	memo     *memo // nil to remember nothing

	doc        string
	events     []string
	openEvents bool
	doubts     []*configs.Error
	literals   map[string]bool
}

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}

func compile(file, text string) (*program, error) {
	p := &program{file: file, lines: strings.Split(text, "\n"), runners: new(sync.Pool), memo: newMemo(), literals: map[string]bool{}}
	tree, code, err := starlark.SourceProgramOptions(dialect, file, text, new(runner).words().Has)
	if err != nil {
		return nil, p.explain(err)
	}
	if code.NumLoads() > 0 {
		_, at := code.Load(0)
		return nil, p.errorAt(at, "load is not available: a rule set is one file")
	}
	p.code, p.loops = code, loopsOf(tree)
	r, err := newRunner(p)
	if err != nil {
		return nil, p.explain(err)
	}
	p.declared, p.layout = r.declared, newLayout(r.declared)
	if err := p.findHooks(r.globals); err != nil {
		return nil, err
	}
	if err := p.scan(tree, r.globals); err != nil {
		return nil, err
	}
	p.runners.Put(r)
	return p, nil
}

// isBackwards catches act(foe, me), in which every fighter would strike itself.
func isBackwards(f *starlark.Function) bool {
	if f.NumParams() != 2 {
		return false
	}
	first, _ := f.Param(0)
	second, _ := f.Param(1)
	return first == "foe" || second == "me" || first == "b" && second == "a"
}

func (p *program) findHooks(globals starlark.StringDict) error {
	whole := configs.Place{File: p.file}
	for _, hook := range []struct {
		name, params string
		kind         engine.StepKind
	}{{"act", "me, foe", engine.Act}, {"exchange", "a, b", engine.Act}, {"start_round", "me", engine.StartRound}, {"initiative", "me", engine.RollInitiative}} {
		if globals[hook.name] == nil {
			continue
		}
		f, isFunction := globals[hook.name].(*starlark.Function)
		switch {
		case !isFunction:
			return whole.Errorf("%s must be a function: def %s(%s):", hook.name, hook.name, hook.params)
		case f.NumParams() != strings.Count(hook.params, ",")+1, isBackwards(f):
			return p.errorAt(f.Position(), fmt.Sprintf("this must begin: def %s(%s):", hook.name, hook.params))
		case p.hooks[hook.kind] != "":
			return p.errorAt(f.Position(), "the file has both act and exchange: keep one")
		case hook.name == "exchange" && p.declared.planParam() != nil:
			return p.errorAt(f.Position(), "an exchange serves both fighters, so neither can have a plan: use act, or a stat with choices")
		}
		p.hooks[hook.kind] = hook.name
	}
	if p.hooks[engine.Act] == "" {
		missing := &configs.Error{Place: whole, Message: "the file has no function called act, so nobody does anything",
			Notes: []string{"Add one that begins: def act(me, foe):"}}
		for _, name := range globals.Keys() {
			if f, isFunction := globals[name].(*starlark.Function); isFunction && f.NumParams() == 2 {
				guess := p.errorAt(f.Position(), missing.Message)
				guess.Notes = []string{fmt.Sprintf("If %s is meant to be it, rename it. Otherwise add one that begins: def act(me, foe):", name)}
				return guess
			}
		}
		return missing
	}
	return nil
}
