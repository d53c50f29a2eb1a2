package variants

import (
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/configs"
)

// comparison is a test of something against a value that is written out.
type comparison struct{ subject, value syntax.Expr }

// checkComparisons catches tests that can never hold, which mostly come of misspelt text.
func (s *scanner) checkComparisons() {
	var all []comparison
	each(s.tree, func(e *syntax.BinaryExpr) { all = append(all, comparisonsOf(e)...) })

	// Text that is only compared or counted is never the value of anything.
	idle := map[syntax.Expr]bool{}
	for _, c := range all {
		idle[c.value] = true
	}
	each(s.tree, func(call *syntax.CallExpr) {
		if builtInName(call.Fn) == "count" && len(call.Args) > 0 {
			idle[call.Args[0]] = true
		}
	})
	textsIn := func(root syntax.Node, into map[string]bool) {
		each(root, func(l *syntax.Literal) {
			if text, ok := literal(l); ok && !idle[l] {
				into[text] = true
			}
		})
	}
	made, returned := map[string]bool{}, map[string]bool{}
	textsIn(s.tree, made)
	each(s.tree, func(r *syntax.ReturnStmt) { textsIn(r, returned) })

	known := slices.Sorted(maps.Keys(made))
	for _, c := range all {
		text, isText := literal(c.value)
		if s.checkSetting(c) || !isText || made[text] || len(s.doubts) == maxProblems {
			continue
		}
		_, isVariable := c.subject.(*syntax.Ident)
		for _, other := range known {
			shortened := isVariable && returned[other] && len(text) >= 3 && strings.HasPrefix(other, text) && !strings.Contains(other, " ")
			if shortened || isSlip(text, other) {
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
		switch y := bare(e.Y).(type) {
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
	d, name := s.declared, dot.Name.Name
	params := d.stats
	if holder, ok := dot.X.(*syntax.DotExpr); ok && holder.Name.Name == "weapon" {
		params = d.fields
	} else if builtInName(dot.X) == "options" {
		params = d.options
	} else if paramIndex(d.fields, name) >= 0 || paramIndex(d.options, name) >= 0 {
		return false // a variable could hold a weapon or the options as well as a fighter
	}
	var p *Param
	if i := paramIndex(params, name); i >= 0 {
		p = params[i]
	}
	text, isText := literal(c.value)
	before := len(s.problems)
	switch plan := d.planParam(); {
	case p == nil:
		if name == "action" && plan != nil && isText && !slices.Contains(plan.actions, text) {
			s.refuse(c.value, "the plan has no action %q. %s", text, configs.Suggest(text, plan.actions))
		}
	case name == "weapon" && len(d.weapons) > 0 && slices.Contains(d.stats, p):
		if !slices.ContainsFunc(s.problems, func(e *configs.Error) bool { return e.Place == placeOf(dot.Name.NamePos) }) {
			s.refuse(dot.Name, "a weapon is a whole row of the table: compare its name, with .weapon.name")
		}
	case p == plan && isText:
		s.refuse(dot.Name, `a plan is a tuple of actions: write "defend" in me.plan, or compare it with ("attack", "defend")`)
	case p.Type == Truth && isLiteral(c.value):
		s.refuse(c.value, "%s is True or False, written without quotes, so it is never this", name)
	case (p.Type == Whole || p.Type == Number) && isText:
		s.refuse(c.value, "%s is a number, so it is never text. Write a number, or None, without quotes", name)
	case p.Type == Text && isText && len(p.Choices) > 0 && !slices.Contains(p.Choices, Value{text}):
		s.doubt(c.value, "%s is never %q. %s", name, text, configs.Suggest(text, texts(p.Choices)))
		return true
	}
	return len(s.problems) > before
}
