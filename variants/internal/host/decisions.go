package host

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/engine"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/words"
)

// decisionsOf finds a file's decisions and their options, as far as its syntax tells. That is
// enough to refuse a setting that names neither, which would otherwise change nothing in silence.
func decisionsOf(tree *syntax.File) (all schema.Decisions) {
	t := tracer{tree: tree}
	all.Texts = map[string]bool{}
	syntaxtree.Each(tree, func(l *syntax.Literal) {
		if text, isText := l.Value.(string); isText {
			all.Texts[text] = true
		}
	})
	called := map[syntax.Expr]bool{}
	syntaxtree.Each(tree, func(call *syntax.CallExpr) {
		if called[call.Fn] = true; !words.IsDecision(predeclared(call.Fn)) {
			return
		}
		for first := 0; first == 0 || first == 3 && predeclared(call.Fn) != "choose"; first += 3 {
			names, options := t.trace(syntaxtree.Argument(call, first+1, "name"), false), t.trace(syntaxtree.Argument(call, first+2, "options"), true)
			all.HasOthers = all.HasOthers || names.HasOthers
			for _, name := range names.Texts {
				all.Add(schema.Decision{Name: name, Options: options.Texts, HasOthers: options.HasOthers})
			}
		}
	})
	syntaxtree.Each(tree, func(id *syntax.Ident) {
		all.HasOthers = all.HasOthers || words.IsDecision(predeclared(id)) && !called[id]
	})
	return all
}

// tracer follows an expression back to the values that are written out.
type tracer struct {
	tree *syntax.File
	seen []*syntax.Ident
	traced
}

type traced struct {
	Texts     []string
	HasOthers bool
}

// trace returns what an expression can be; or, with ofItems, what it can hold.
func (t *tracer) trace(e syntax.Expr, ofItems bool) traced {
	t.seen, t.traced = nil, traced{}
	t.follow(e, ofItems)
	return t.traced
}

var constants = map[string]string{"True": "true", "False": "false", "None": "none"}

func (t *tracer) follow(e syntax.Expr, ofItems bool) {
	var items []syntax.Expr
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.Literal:
		text, isText := e.Value.(string)
		if !isText {
			text = e.Raw
		}
		t.Texts = append(t.Texts, text)
		return
	case *syntax.Ident:
		if text, isConstant := constants[predeclared(e)]; isConstant {
			t.Texts = append(t.Texts, text)
		} else {
			t.followVariable(e.Binding.(*resolve.Binding).First, ofItems)
		}
		return
	case *syntax.CondExpr:
		t.follow(e.True, ofItems)
		t.follow(e.False, ofItems)
		return
	case *syntax.BinaryExpr:
		if ofItems && e.Op == syntax.PLUS {
			t.follow(e.X, true)
			t.follow(e.Y, true)
			return
		}
	case *syntax.ListExpr:
		items = append([]syntax.Expr{}, e.List...)
	case *syntax.TupleExpr:
		items = append([]syntax.Expr{}, e.List...)
	}
	t.HasOthers = t.HasOthers || items == nil || !ofItems
	for i := 0; ofItems && i < len(items); i++ {
		t.follow(items[i], false)
	}
}

// followVariable goes by what is assigned or appended to a variable, or given for it as an argument.
func (t *tracer) followVariable(first *syntax.Ident, ofItems bool) {
	if slices.Contains(t.seen, first) {
		return
	}
	t.seen = append(t.seen, first)
	is := func(e syntax.Expr, variable *syntax.Ident) bool {
		id, isName := e.(*syntax.Ident)
		if !isName {
			return false
		}
		b, isBound := id.Binding.(*resolve.Binding)
		return isBound && variable != nil && b.First == variable
	}
	sources := 0
	from := func(e syntax.Expr, ofItems bool) { sources++; t.follow(e, ofItems) }
	syntaxtree.Each(t.tree, func(s *syntax.AssignStmt) {
		if is(s.LHS, first) {
			t.HasOthers = t.HasOthers || s.Op != syntax.EQ && !ofItems
			from(s.RHS, ofItems)
		}
	})
	syntaxtree.Each(t.tree, func(call *syntax.CallExpr) {
		if dot, isMethod := call.Fn.(*syntax.DotExpr); isMethod && is(dot.X, first) && len(call.Args) > 0 && dot.Name.Name != "remove" {
			from(call.Args[len(call.Args)-1], dot.Name.Name == "extend")
		}
	})
	syntaxtree.Each(t.tree, func(def *syntax.DefStmt) {
		for place, param := range def.Params {
			usual, hasDefault := param.(*syntax.BinaryExpr)
			if param != syntax.Expr(first) && (!hasDefault || usual.X != syntax.Expr(first)) {
				continue
			} else if hasDefault {
				from(usual.Y, ofItems)
			}
			syntaxtree.Each(t.tree, func(call *syntax.CallExpr) {
				if given := syntaxtree.Argument(call, place, first.Name); given != nil && is(call.Fn, def.Name) {
					from(given, ofItems)
				}
			})
		}
	})
	t.HasOthers = t.HasOthers || sources == 0
}

// setDecisions tells the engine how they are taken, and the names of what a tactic can see.
func (r *Rules) setDecisions() {
	s := &r.setup
	for side := range s.Conduct {
		s.Decides[side], s.Conduct[side] = r.matchup.Decides(side), r.matchup.Conduct(side)
	}
	s.VariableNames = r.code.Variables
	for _, mark := range r.Declared.Marks {
		name := mark.Name
		if slices.ContainsFunc(r.Declared.Decks, func(d schema.Deck) bool { return d.Mark == name }) {
			name = "" // it means nothing to a reader
		}
		if mark.Shared {
			s.SharedNames = append(s.SharedNames, name)
		} else {
			s.MarkNames = append(s.MarkNames, name)
		}
	}
}

// targeting leaves no decision where the habit is sure to be taken, so that it costs nothing.
func (r *Rules) targeting(side int, name string) engine.Targeting {
	way, conduct := engine.Targeting(slices.Index(engine.TargetingNames, name)), r.setup.Conduct[side]
	isFiltered := len(conduct.Never[engine.TargetDecision])+len(conduct.Always[engine.TargetDecision]) > 0
	switch {
	case way != engine.Chosen || conduct.Play != engine.PlayHabit || isFiltered:
		return way
	case r.setup.Has[engine.ChooseFoe]:
		return engine.ByRules
	}
	return engine.First
}
