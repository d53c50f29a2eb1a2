package lint

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/configs"
	"riposte/engine"
	"riposte/variants/internal/syntaxtree"
)

// This file holds payoff's result to the four texts that it can be.

// findResults notes the variables that hold nothing else: the hook's own, its copies, and the parameters that it is given for.
func (s *scanner) findResults() {
	s.isResult = map[*syntax.Ident]bool{}
	hook := s.Hooks["payoff"]
	if hook == nil {
		return
	}
	changed, given := map[*syntax.Ident]bool{}, map[*syntax.Ident][]syntax.Expr{}
	syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
		if _, isIndex := a.LHS.(*syntax.IndexExpr); !isIndex {
			syntaxtree.Each(a.LHS, func(id *syntax.Ident) { changed[variable(id)] = true })
		}
	})
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) {
		for i := 0; s.definition(call.Fn) != nil && i < len(s.definition(call.Fn).Params); i++ {
			if param := variable(s.definition(call.Fn).Params[i]); param != nil && !changed[param] {
				given[param] = append(given[param], syntaxtree.Argument(call, i, param.Name))
			}
		}
	})
	if own := variable(s.functions[hook.Position()].Params[1]); own != nil && !changed[own] {
		s.isResult[own] = true
	}
	for known := 0; known < len(s.isResult); {
		known = len(s.isResult)
		for _, from := range []map[*syntax.Ident][]syntax.Expr{given, s.assigned} {
			for name, values := range from {
				if isAll(values, s.holdsResult) {
					s.isResult[name] = true
				}
			}
		}
	}
}

// variable gives the first mention of a name, or nil for anything else.
func variable(e syntax.Expr) *syntax.Ident {
	if b := binding(syntaxtree.Bare(e)); b != nil {
		return b.First
	}
	return nil
}

func (s *scanner) holdsResult(e syntax.Expr) bool { return s.isResult[variable(e)] }

// checkResults refuses any other text that a result is compared with, or looked up among.
func (s *scanner) checkResults(all []comparison) {
	if len(s.isResult) == 0 {
		return
	}
	check := func(value syntax.Expr, matches func(result, text string) bool) {
		written := value
		if given := s.assignments(value); len(given) == 1 {
			written = given[0]
		}
		text, isText := literal(syntaxtree.Bare(written))
		if isText && !slices.ContainsFunc(engine.ResultNames[:], func(result string) bool { return matches(result, text) }) {
			s.refuse(value, "the result of a fight is never %q. %s", text, suggestResult(text))
		}
	}
	isSame := func(result, text string) bool { return result == text }
	otherUses := map[*syntax.Ident]int{} // a table that serves for more may have more keys
	syntaxtree.Each(s.Tree, func(id *syntax.Ident) {
		if variable(id) != id {
			otherUses[variable(id)]++
		}
	})
	var tables []syntax.Expr
	for _, c := range all {
		switch {
		case s.holdsResult(c.subject) && c.isWithin:
			check(c.value, func(result, text string) bool { return strings.Contains(text, result) })
			tables = append(tables, c.value)
			otherUses[variable(c.value)]--
		case s.holdsResult(c.subject):
			check(c.value, isSame)
		case s.holdsResult(c.value) && c.isWithin:
			check(c.subject, strings.Contains)
		case s.holdsResult(c.value):
			check(c.subject, isSame)
		}
	}
	for _, table := range tables {
		if keys, _ := s.table(table); variable(table) == nil || otherUses[variable(table)] == 0 {
			for _, key := range keys {
				check(key, isSame)
			}
		}
	}
}

// otherResults is what people write for one, where spelling alone would not lead back to it.
var otherResults = map[string]string{
	"won": "win", "victory": "win", "lost": "loss", "lose": "loss", "defeat": "loss", "tie": "draw", "tied": "draw", "timeout": "unfinished",
}

func suggestResult(text string) string {
	return configs.Suggest(cmp.Or(otherResults[configs.Fold(text)], text), engine.ResultNames[:])
}
