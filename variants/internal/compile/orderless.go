package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
)

// A loop is orderless if it comes to the same whatever the order of its list. Package liveness takes it from there.

// hasNoEffect reports that working something out rolls nothing and changes nothing.
func hasNoEffect(root syntax.Node) bool {
	harmless, all := []string{"min", "max", "abs", "len", "int", "floor", "ceil", "round"}, true
	syntaxtree.Each(root, func(call *syntax.CallExpr) {
		all = all && slices.Contains(harmless, builtinName(call.Fn)) && len(argumentsOf(call).names) == 0
	})
	return all
}

// firstBinding returns what stands for a variable wherever it is used, or nil if id is not one.
func firstBinding(id *syntax.Ident) *syntax.Ident {
	if b, ok := id.Binding.(*resolve.Binding); ok {
		return b.First
	}
	return nil
}

// isOrderless reports that a loop only adds to totals that it does not read, as when it counts successes.
func (c *compiler) isOrderless(s *syntax.ForStmt) bool {
	if _, isVariable := c.variable(s.Vars); !isVariable {
		return false
	}
	item := firstBinding(s.Vars.(*syntax.Ident))
	totals, read := map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{item: true}
	var doesMore func(syntax.Stmt) bool
	doesMore = func(s syntax.Stmt) bool {
		switch s := s.(type) {
		case *syntax.IfStmt:
			syntaxtree.Each(s.Cond, func(id *syntax.Ident) { read[firstBinding(id)] = true })
			return !hasNoEffect(s.Cond) || slices.ContainsFunc(s.True, doesMore) || slices.ContainsFunc(s.False, doesMore)
		case *syntax.AssignStmt:
			total, isVariable := s.LHS.(*syntax.Ident)
			if !isVariable || s.Op != syntax.PLUS_EQ && s.Op != syntax.MINUS_EQ {
				return true
			}
			totals[firstBinding(total)] = true
			switch amount := s.RHS.(type) {
			case *syntax.Literal:
				v, _ := c.known(amount)
				return v.Tag() != value.TagInt
			case *syntax.Ident:
				return firstBinding(amount) != item
			}
		}
		return true
	}
	if slices.ContainsFunc(s.Body, doesMore) {
		return false
	}
	for total := range totals {
		if read[total] {
			return false
		}
	}
	return true
}

// soleVariable returns the variable of a comprehension that has only one, or "".
func soleVariable(e *syntax.Comprehension) string {
	isLoop := func(n syntax.Node) bool {
		_, is := n.(*syntax.ForClause)
		return is
	}
	id, isName := e.Clauses[0].(*syntax.ForClause).Vars.(*syntax.Ident)
	if !isName || slices.ContainsFunc(e.Clauses[1:], isLoop) {
		return ""
	}
	return id.Name
}

// isNumeric reports that an expression with no effect is a number or a truth whenever
// one variable is. Only those add up to the same in any order: text and tuples do not.
func isNumeric(e syntax.Expr, variable string) bool {
	is := func(e syntax.Expr) bool { return isNumeric(e, variable) }
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.Ident:
		return e.Name == variable || builtinName(e) != ""
	case *syntax.Literal:
		return e.Token == syntax.INT || e.Token == syntax.FLOAT
	case *syntax.UnaryExpr:
		return true
	case *syntax.CondExpr:
		return is(e.True) && is(e.False)
	case *syntax.CallExpr:
		name := builtinName(e.Fn)
		return name != "min" && name != "max" || len(e.Args) > 1 && slices.ContainsFunc(e.Args, is)
	case *syntax.BinaryExpr:
		switch e.Op {
		case syntax.PLUS, syntax.MINUS, syntax.SLASH, syntax.SLASHSLASH: // these fail on a number and anything else
			return is(e.X) || is(e.Y)
		}
		return isComparison(e.Op) || is(e.X) && is(e.Y)
	}
	return false
}
