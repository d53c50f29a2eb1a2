package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// comparison is a test of something against a value that is written out.
type comparison struct {
	subject, value syntax.Expr
	isWithin       bool // the subject is looked for in the value
}

// checkComparisons catches tests that can never hold, which mostly come of misspelt text.
func (s *scanner) checkComparisons() {
	var all []comparison
	syntaxtree.Each(s.Tree, func(e *syntax.BinaryExpr) { all = append(all, comparisonsOf(e)...) })

	// Text that is only compared, or is the name of something, is never the value of anything.
	idle := map[syntax.Expr]bool{}
	for _, c := range all {
		idle[c.value] = true
	}
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		if slices.Contains([]string{"count", "stat", "option", "field", "mark", "print"}, builtInName(call.Fn)) && len(call.Args) > 0 {
			idle[call.Args[0]] = true
		}
		for _, arg := range call.Args {
			if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ && named.X.(*syntax.Ident).Name == "label" {
				idle[named.Y] = true
			}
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

	var lookups []comparison
	syntaxtree.Each(s.Tree, func(e *syntax.IndexExpr) { lookups = append(lookups, comparison{e.Y, e.X, true}) })
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		if get, isDot := call.Fn.(*syntax.DotExpr); isDot && get.Name.Name == "get" && len(call.Args) > 0 {
			lookups = append(lookups, comparison{call.Args[0], get.X, true})
			s.noteSought(lookups[len(lookups)-1])
		}
	})
	s.checkResults(slices.Concat(all, lookups))
	known := slices.Sorted(maps.Keys(made))
	for _, c := range all {
		text, isText := literal(c.value)
		s.checkSetting(c)
		s.noteSought(c)
		if !isText || made[text] || s.holdsResult(c.subject) || len(s.problems) == maxProblems {
			continue
		}
		_, isVariable := c.subject.(*syntax.Ident)
		for _, other := range known {
			shortened := isVariable && returned[other] && len(text) >= 3 && strings.HasPrefix(other, text) && !strings.Contains(other, " ")
			if shortened || schema.IsSlip(text, other) {
				s.refuse(c.value, "nothing in the file is ever %q. Did you mean %q?", text, other)
				s.advise(c.value, fmt.Sprintf("If it is right, and comes from a table or a setting, say so at the top of the file: EXPECTED = [%q]", text))
				break
			}
		}
	}
}

// noteSought passes on the texts that the rules look for in a setting, so that it is read with their spelling.
func (s *scanner) noteSought(c comparison) {
	values := []syntax.Expr{c.value}
	if c.isWithin {
		values, _ = s.table(c.value)
	}
	dot, isDot := c.subject.(*syntax.DotExpr)
	if list, isList := c.value.(*syntax.DotExpr); isList && c.isWithin && isLiteral(c.subject) { // "cold" in foe.resists
		if p, _ := s.setting(list); p == nil || p.Type == schema.List {
			dot, isDot, values = list, true, []syntax.Expr{c.subject}
		}
	}
	for _, value := range values {
		if text, isText := literal(value); isDot && isText {
			s.Declared.NoteCompared(dot.Name.Name, text, s.Literals)
		}
	}
}

func comparisonsOf(e *syntax.BinaryExpr) []comparison {
	switch e.Op {
	case syntax.EQL, syntax.NEQ:
		if isLiteral(e.X) {
			return []comparison{{subject: e.Y, value: e.X}}
		}
		return []comparison{{subject: e.X, value: e.Y}}
	case syntax.IN, syntax.NOT_IN:
		var values []syntax.Expr
		switch y := syntaxtree.Bare(e.Y).(type) {
		case *syntax.TupleExpr:
			values = y.List
		case *syntax.ListExpr:
			values = y.List
		case *syntax.DotExpr:
			if y.Name.Name == "plan" { // a test of each action
				return []comparison{{subject: &syntax.DotExpr{X: y.X, Name: &syntax.Ident{Name: "action"}}, value: e.X}}
			}
		}
		all := []comparison{{subject: e.X, value: e.Y, isWithin: true}}
		for _, v := range values {
			all = append(all, comparison{subject: e.X, value: v})
		}
		return all
	}
	return nil
}

// checkSetting refuses a comparison with what a setting cannot hold.
func (s *scanner) checkSetting(c comparison) {
	dot, ok := c.subject.(*syntax.DotExpr)
	if !ok {
		return
	}
	p, isSure := s.setting(dot)
	if !isSure {
		return
	}
	d, name := s.Declared, dot.Name.Name
	text, isText := literal(c.value)
	switch plan := d.PlanStat(); {
	case p == nil:
		if name == "action" && plan != nil && isText && !slices.Contains(d.Actions(), text) {
			s.refuse(c.value, "the plan has no action %q. %s", text, configs.Suggest(text, d.Actions()))
		}
	case name == "weapon" && len(d.Weapons) > 0 && slices.Contains(d.Stats, p):
		s.refuse(dot.Name, "a weapon is a whole row of the table: compare its name, with .weapon.name")
	case p == plan && isText:
		s.refuse(dot.Name, `a plan is a tuple of actions: write "defend" in me.plan, or compare it with ("attack", "defend")`)
	case p.Type == schema.Truth && isLiteral(c.value):
		s.refuse(c.value, "%s is True or False, written without quotes, so it is never this", name)
	case (p.Type == schema.Whole || p.Type == schema.Number) && isText:
		s.refuse(c.value, "%s is a number, so it is never text. Write a number, or None, without quotes", name)
	case p.Type == schema.Text && isText && !c.isWithin && len(p.Choices) > 0 && !slices.Contains(schema.Texts(p.Choices), text):
		s.refuse(c.value, "%s is never %q. %s", name, text, configs.Suggest(text, schema.Texts(p.Choices)))
	}
}
