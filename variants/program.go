package variants

import (
	"errors"
	"fmt"
	"slices"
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
	declared *declarations
	layout   *layout
	hooks    [engine.FlipCoin]string // by kind of step: the function's name, or ""
	runners  *sync.Pool
	memo     *memo // nil to remember nothing

	doc        string
	events     []string
	openEvents bool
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
	p.code = code
	r, err := newRunner(p)
	if err != nil {
		return nil, p.explain(err)
	}
	p.declared, p.layout = r.declared, newLayout(r.declared)
	if err := errors.Join(p.findHooks(r.globals), p.scan(tree)); err != nil {
		return nil, err
	}
	p.runners.Put(r)
	return p, nil
}

// finish checks and completes what the top level declared.
func (d *declarations) finish(file string) error {
	if paramIndex(d.stats, "hp") < 0 {
		return &configs.Error{Place: configs.Place{File: file}, Message: "the file has no stat called hp, so nobody could fall",
			Notes: []string{`Add a line such as: stat("hp", 10)`}}
	}
	if err := d.buildWeapons(); err != nil {
		return err
	}
	if paramIndex(d.stats, "count") < 0 {
		p := newParam("count", "Identical fighters on the side")
		p.Type, p.Default, p.Min, p.Max = Whole, Value{1}, 1, engine.MaxFighters
		d.stats = append(d.stats, p)
	}
	return nil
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
		case f.NumParams() != strings.Count(hook.params, ",")+1:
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
				missing.Notes = append(missing.Notes, fmt.Sprintf("If %s on line %d is meant to be it, rename it.", name, f.Position().Line))
				break
			}
		}
		return missing
	}
	return nil
}

// scan reads from the syntax what running cannot tell: events that may never
// happen, and mistakes that would fail silently.
func (p *program) scan(tree *syntax.File) error {
	if len(tree.Stmts) > 0 {
		if first, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
			p.doc, _ = literal(first.X)
			p.doc = strings.TrimSpace(p.doc)
		}
	}
	var problems []error
	uses := map[string]int{}
	walk(tree, func(n syntax.Node) {
		switch n := n.(type) {
		case *syntax.Ident:
			uses[n.Name]++
		case *syntax.Literal:
			if text, ok := literal(n); ok {
				p.literals[text] = true
			}
		case *syntax.CallExpr:
			if f, ok := n.Fn.(*syntax.Ident); ok && f.Name == "count" && len(n.Args) > 0 {
				problems = append(problems, p.noteEvents(n.Args[0]))
			}
		case *syntax.BinaryExpr:
			problems = append(problems, p.checkComparison(n))
		}
	})
	for _, statement := range tree.Stmts {
		// A misspelt hook would never run, and every number would be wrong.
		if def, ok := statement.(*syntax.DefStmt); ok && uses[def.Name.Name] == 1 && !slices.Contains(p.hooks[:], def.Name.Name) {
			for _, hook := range []string{"start_round", "initiative"} {
				if nearlySpells(def.Name.Name, hook) {
					problems = append(problems, p.errorAt(def.Name.NamePos, fmt.Sprintf("nothing calls %s. Did you mean %q?", def.Name.Name, hook)))
				}
			}
		}
	}
	return errors.Join(problems...)
}

func walk(tree *syntax.File, visit func(syntax.Node)) {
	syntax.Walk(tree, func(n syntax.Node) bool {
		visit(n)
		return true
	})
}

func literal(e syntax.Expr) (string, bool) {
	if l, ok := e.(*syntax.Literal); ok && l.Token == syntax.STRING {
		return l.Value.(string), true
	}
	return "", false
}

func (p *program) noteEvents(name syntax.Expr) error {
	switch e := name.(type) {
	case *syntax.ParenExpr:
		return p.noteEvents(e.X)
	case *syntax.CondExpr:
		return errors.Join(p.noteEvents(e.True), p.noteEvents(e.False))
	}
	event, isLiteral := literal(name)
	if !isLiteral {
		p.openEvents = true
		return nil
	}
	if err := checkEvent(event); err != nil {
		return p.errorAt(syntax.Start(name), err.Error())
	}
	if !slices.Contains(p.events, event) {
		p.events = append(p.events, event)
	}
	return nil
}

// checkComparison catches me.weapon == "axe", which would always be False.
func (p *program) checkComparison(e *syntax.BinaryExpr) error {
	operands := []syntax.Expr{e.X, e.Y}
	if e.Op == syntax.IN || e.Op == syntax.NOT_IN {
		operands = operands[:1]
	} else if e.Op != syntax.EQL && e.Op != syntax.NEQ {
		return nil
	}
	_, xIsText := literal(e.X)
	_, yIsText := literal(e.Y)
	for _, operand := range operands {
		dot, ok := operand.(*syntax.DotExpr)
		switch {
		case ok && dot.Name.Name == "weapon" && len(p.declared.weapons) > 0:
			return p.errorAt(dot.Name.NamePos, "a weapon is a whole row of the table: compare its name, with .weapon.name")
		case ok && dot.Name.Name == "plan" && p.declared.planParam() != nil && (xIsText || yIsText):
			return p.errorAt(dot.Name.NamePos, `a plan is a tuple of actions: write "defend" in me.plan, or compare it with ("attack", "defend")`)
		}
	}
	return nil
}
