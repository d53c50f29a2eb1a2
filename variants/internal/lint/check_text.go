package lint

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/variants/internal/explain"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// comparison is a test of something against a value that is written out.
type comparison struct{ subject, value syntax.Expr }

// checkComparisons catches tests that can never hold, which mostly come of misspelt text.
func (s *scanner) checkComparisons() {
	var all []comparison
	syntaxtree.Each(s.Tree, func(e *syntax.BinaryExpr) { all = append(all, comparisonsOf(e)...) })

	// Text that is only compared or counted is never the value of anything.
	idle := map[syntax.Expr]bool{}
	for _, c := range all {
		idle[c.value] = true
	}
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		if builtInName(call.Fn) == "count" && len(call.Args) > 0 {
			idle[call.Args[0]] = true
		}
	})
	textsIn := func(root syntax.Node, into map[string]bool) {
		syntaxtree.Each(root, func(l *syntax.Literal) {
			if text, ok := literal(l); ok && !idle[l] {
				into[text] = true
			}
		})
	}
	made, returned := map[string]bool{}, map[string]bool{}
	textsIn(s.Tree, made)
	syntaxtree.Each(s.Tree, func(r *syntax.ReturnStmt) { textsIn(r, returned) })

	known := slices.Sorted(maps.Keys(made))
	for _, c := range all {
		text, isText := literal(c.value)
		if s.checkSetting(c) || !isText || made[text] || len(s.Doubts) == maxProblems {
			continue
		}
		_, isVariable := c.subject.(*syntax.Ident)
		for _, other := range known {
			shortened := isVariable && returned[other] && len(text) >= 3 && strings.HasPrefix(other, text) && !strings.Contains(other, " ")
			if shortened || schema.IsSlip(text, other) {
				s.doubt(c.value, "nothing in the file is ever %q. Did you mean %q?", text, other)
				break
			}
		}
	}
}

func comparisonsOf(e *syntax.BinaryExpr) []comparison {
	switch e.Op {
	case syntax.EQL, syntax.NEQ:
		if isLiteral(e.X) {
			return []comparison{{e.Y, e.X}}
		}
		return []comparison{{e.X, e.Y}}
	case syntax.IN, syntax.NOT_IN:
		var values []syntax.Expr
		switch y := syntaxtree.Bare(e.Y).(type) {
		case *syntax.TupleExpr:
			values = y.List
		case *syntax.ListExpr:
			values = y.List
		case *syntax.DotExpr:
			if y.Name.Name == "plan" { // a test of each action
				return []comparison{{&syntax.DotExpr{X: y.X, Name: &syntax.Ident{Name: "action"}}, e.X}}
			}
		}
		all := []comparison{{e.X, e.Y}}
		for _, v := range values {
			all = append(all, comparison{e.X, v})
		}
		return all
	}
	return nil
}

// checkSetting reports whether it objected to a comparison for what its setting can hold.
func (s *scanner) checkSetting(c comparison) (objected bool) {
	dot, ok := c.subject.(*syntax.DotExpr)
	if !ok {
		return false
	}
	d, name := s.Declared, dot.Name.Name
	params := d.Stats
	if holder, ok := dot.X.(*syntax.DotExpr); ok && holder.Name.Name == "weapon" {
		params = d.Fields
	} else if builtInName(dot.X) == "options" {
		params = d.Options
	} else if schema.ParamIndex(d.Fields, name) >= 0 || schema.ParamIndex(d.Options, name) >= 0 {
		return false // a variable could hold a weapon or the options as well as a fighter
	}
	var p *schema.Param
	if i := schema.ParamIndex(params, name); i >= 0 {
		p = params[i]
	}
	text, isText := literal(c.value)
	before := len(s.problems)
	switch plan := d.PlanStat(); {
	case p == nil:
		if name == "action" && plan != nil && isText && !slices.Contains(d.Actions(), text) {
			s.refuse(c.value, "the plan has no action %q. %s", text, configs.Suggest(text, d.Actions()))
		}
	case name == "weapon" && len(d.Weapons) > 0 && slices.Contains(d.Stats, p):
		if !slices.ContainsFunc(s.problems, func(e *configs.Error) bool { return e.Place == explain.PlaceOf(dot.Name.NamePos) }) {
			s.refuse(dot.Name, "a weapon is a whole row of the table: compare its name, with .weapon.name")
		}
	case p == plan && isText:
		s.refuse(dot.Name, `a plan is a tuple of actions: write "defend" in me.plan, or compare it with ("attack", "defend")`)
	case p.Type == schema.Truth && isLiteral(c.value):
		s.refuse(c.value, "%s is True or False, written without quotes, so it is never this", name)
	case (p.Type == schema.Whole || p.Type == schema.Number) && isText:
		s.refuse(c.value, "%s is a number, so it is never text. Write a number, or None, without quotes", name)
	case p.Type == schema.Text && isText && len(p.Choices) > 0 && !slices.Contains(schema.Texts(p.Choices), text):
		s.doubt(c.value, "%s is never %q. %s", name, text, configs.Suggest(text, schema.Texts(p.Choices)))
		return true
	}
	return len(s.problems) > before
}
