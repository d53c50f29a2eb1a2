package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/dice"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// checkValues doubts numbers that cannot do what they seem to.
func (s *scanner) checkValues() {
	syntaxtree.Each(s.Tree, s.checkHealing)
	syntaxtree.Each(s.Tree, s.checkOverkill)
	syntaxtree.Each(s.Tree, s.checkTruthAgainstNumber)
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) { s.checkDecimalComma(call.Args) })
	syntaxtree.Each(s.Tree, func(tuple *syntax.TupleExpr) { s.checkDecimalComma(tuple.List) })
	syntaxtree.Each(s.Tree, s.checkRange)
}

// number reads a number that is written out, with its sign.
func number(e syntax.Expr) (float64, bool) {
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.UnaryExpr:
		n, ok := number(e.X)
		return -n, ok && e.Op == syntax.MINUS
	case *syntax.Literal:
		if n, isInt := e.Value.(int64); isInt {
			return float64(n), true
		}
		n, isFloat := e.Value.(float64)
		return n, isFloat
	}
	return 0, false
}

// assignments lists what a variable is given, or nil if it also gets values in other ways.
func (s *scanner) assignments(variable syntax.Expr) []syntax.Expr {
	if s.assigned == nil {
		s.assigned = map[*syntax.Ident][]syntax.Expr{}
		plain, other := map[*syntax.Ident]bool{}, map[*syntax.Ident]bool{}
		unknown := func(target syntax.Expr) {
			syntaxtree.Each(target, func(id *syntax.Ident) {
				if b := binding(id); b != nil {
					other[b.First] = true
				}
			})
		}
		syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
			if b := binding(a.LHS); b != nil && a.Op == syntax.EQ {
				s.assigned[b.First], plain[a.LHS.(*syntax.Ident)] = append(s.assigned[b.First], a.RHS), true
			} else {
				unknown(a.LHS)
			}
		})
		syntaxtree.Each(s.Tree, func(loop *syntax.ForStmt) { unknown(loop.Vars) })
		maps.DeleteFunc(s.assigned, func(first *syntax.Ident, _ []syntax.Expr) bool { return other[first] || !plain[first] })
	}
	if b := binding(variable); b != nil {
		return s.assigned[b.First]
	}
	return nil
}

// mostHops is how far a value is followed through variables and functions.
const mostHops = 3

func isAll(values []syntax.Expr, test func(syntax.Expr) bool) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(e syntax.Expr) bool { return !test(e) })
}

// isNegated reports that an amount is written as the negative of something.
func (s *scanner) isNegated(amount syntax.Expr, hops int) bool {
	negated := func(e syntax.Expr) bool { return hops > 0 && s.isNegated(e, hops-1) }
	switch e := syntaxtree.Bare(amount).(type) {
	case *syntax.UnaryExpr:
		return e.Op == syntax.MINUS && !s.mayBeNegative(e.X, hops)
	case *syntax.BinaryExpr:
		left, isNumber := number(e.X)
		isProduct := e.Op == syntax.STAR || e.Op == syntax.SLASH || e.Op == syntax.SLASHSLASH
		return isProduct && negated(e.Y) && !s.mayBeNegative(e.X, hops) ||
			(isProduct && negated(e.X) || e.Op == syntax.MINUS && (isNumber && left == 0 || negated(e.X))) && !s.mayBeNegative(e.Y, hops)
	case *syntax.CallExpr:
		if builtInName(e.Fn) == "roll" && len(e.Args) > 0 {
			text, _ := literal(e.Args[0])
			d, err := dice.Parse(text)
			return err == nil && d.Max() < 0 && schema.RangeAdvice(text) == ""
		}
	}
	return isAll(s.assignments(syntaxtree.Bare(amount)), negated)
}

// mayBeNegative spares a margin, whose negative is the loser's damage: anything
// with a minus in it, or a variable that is tested against 0.
func (s *scanner) mayBeNegative(amount syntax.Expr, hops int) (may bool) {
	syntax.Walk(amount, func(n syntax.Node) bool {
		switch e := n.(type) {
		case *syntax.UnaryExpr:
			may = may || e.Op == syntax.MINUS
		case *syntax.BinaryExpr:
			may = may || e.Op == syntax.MINUS
		case *syntax.Literal:
			text, _ := literal(e)
			may = may || strings.ContainsAny(text, "-F")
		case *syntax.Ident:
			may = may || s.isTestedAgainstZero(e) || hops > 0 && slices.ContainsFunc(slices.Concat(s.assignments(e), s.results(e)), func(value syntax.Expr) bool {
				return value != nil && s.mayBeNegative(value, hops-1)
			})
		}
		return !may
	})
	return may
}

func (s *scanner) isTestedAgainstZero(variable *syntax.Ident) (tested bool) {
	syntaxtree.Each(s.Tree, func(e *syntax.BinaryExpr) {
		n, isNumber := number(e.Y)
		b, own := binding(e.X), binding(variable)
		tested = tested || isComparison(e) && isNumber && n == 0 && b != nil && own != nil && b.First == own.First && b.First != nil
	})
	return tested
}

func (s *scanner) checkHealing(call *syntax.CallExpr) {
	if builtInName(call.Fn) != "hurt" || len(call.Args) < 2 {
		return
	}
	amount := call.Args[1]
	if named, ok := amount.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
		amount = named.Y
	}
	if s.isNegated(amount, mostHops) {
		s.doubt(amount, "damage of less than 0 does nothing. To give hit points back, write heal(fighter, amount)")
	}
}

var mirrored = map[syntax.Token]syntax.Token{syntax.LT: syntax.GT, syntax.GT: syntax.LT, syntax.LE: syntax.GE, syntax.GE: syntax.LE}

func isAttribute(e syntax.Expr, name string) bool {
	dot, ok := syntaxtree.Bare(e).(*syntax.DotExpr)
	return ok && dot.Name.Name == name
}

func (s *scanner) checkOverkill(e *syntax.BinaryExpr) {
	isHP := func(e syntax.Expr) bool { return isAttribute(e, "hp_left") }
	subject, op, limit := e.X, e.Op, e.Y
	if isHP(limit) {
		subject, op, limit = limit, cmp.Or(mirrored[op], op), subject
	}
	if !isComparison(e) || !isHP(subject) && !isAll(s.assignments(subject), isHP) {
		return
	}
	if n, isNumber := number(limit); isNumber && n == 0 && (op == syntax.LT || op == syntax.GE) || (!isNumber || n != 0) && s.isNegated(limit, mostHops) {
		s.doubt(e, "hp_left stops at 0 and is never less, so this always comes out the same. For overkill, compare the damage with hp_left before hurt(...)")
	}
}

// isTruth reports that something is surely True or False.
func (s *scanner) isTruth(value syntax.Expr, hops int) bool {
	truth := func(e syntax.Expr) bool { return hops > 0 && e != nil && s.isTruth(e, hops-1) }
	switch e := syntaxtree.Bare(value).(type) {
	case *syntax.UnaryExpr:
		return e.Op == syntax.NOT
	case *syntax.BinaryExpr:
		return isComparison(e) || e.Op == syntax.IN || e.Op == syntax.NOT_IN || (e.Op == syntax.AND || e.Op == syntax.OR) && truth(e.X) && truth(e.Y)
	case *syntax.DotExpr:
		i := slices.IndexFunc(s.Declared.Marks, func(m schema.Mark) bool { return m.Name == e.Name.Name })
		if i < 0 {
			return e.Name.Name == "standing" && schema.ParamIndex(slices.Concat(s.Declared.Stats, s.Declared.Fields, s.Declared.Options), "standing") < 0
		}
		_, isTruth := s.Declared.Marks[i].Start.(starlark.Bool)
		syntaxtree.Each(s.Tree, func(a *syntax.AssignStmt) {
			isTruth = isTruth && (!isAttribute(a.LHS, e.Name.Name) || a.Op == syntax.EQ && truth(a.RHS))
		})
		return isTruth
	case *syntax.CallExpr:
		called := e.Fn
		if builtInName(called) == "roll" && len(e.Args) > 0 {
			called = e.Args[0]
		}
		return slices.Contains([]string{"any", "all", "bool"}, builtInName(e.Fn)) || isAll(s.results(called), truth)
	}
	name := builtInName(syntaxtree.Bare(value))
	return name == "True" || name == "False" || isAll(s.assignments(syntaxtree.Bare(value)), truth)
}

// results lists what a top-level function returns.
func (s *scanner) results(function syntax.Expr) (results []syntax.Expr) {
	for _, statement := range s.Tree.Stmts {
		if def, isDef := statement.(*syntax.DefStmt); isDef && binding(function) != nil && binding(function).First == def.Name {
			syntaxtree.Each(def, func(r *syntax.ReturnStmt) { results = append(results, r.Result) })
		}
	}
	return results
}

func (s *scanner) checkTruthAgainstNumber(e *syntax.BinaryExpr) {
	if e.Op != syntax.EQL && e.Op != syntax.NEQ {
		return
	}
	for _, pair := range [][2]syntax.Expr{{e.X, e.Y}, {e.Y, e.X}} {
		if n, isNumber := number(pair[1]); isNumber && s.isTruth(pair[0], mostHops) {
			s.doubt(pair[1], "this compares True or False with %v, and they are never equal to a number. Write True or False, or use the test by itself", n)
		}
		if name := builtInName(pair[1]); (name == "True" || name == "False") && s.isNumber(pair[0]) {
			s.doubt(pair[1], "this compares a number with %s, and they are never equal. Compare it with 0 or 1", name)
		}
	}
}

// isNumber knows dice that are written out, and stats.
func (s *scanner) isNumber(e syntax.Expr) bool {
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.CallExpr:
		return builtInName(e.Fn) == "roll" && len(e.Args) > 0 && isLiteral(e.Args[0])
	case *syntax.DotExpr:
		all := slices.Concat(s.Declared.Stats, s.Declared.Fields, s.Declared.Options)
		all = slices.DeleteFunc(all, func(p *schema.Param) bool { return p.Name != e.Name.Name })
		return len(all) == 1 && (all[0].Type == schema.Whole || all[0].Type == schema.Number) && !all[0].Optional &&
			!slices.ContainsFunc(s.Declared.Marks, func(m schema.Mark) bool { return m.Name == e.Name.Name })
	}
	return false
}

// checkDecimalComma finds x * 0,5, which is two values.
func (s *scanner) checkDecimalComma(items []syntax.Expr) {
	isTight := func(i int) bool {
		end, start := syntax.End(items[i-1]), syntax.Start(items[i])
		return end.Line == start.Line && start.Col == end.Col+1
	}
	hasSpaces := false
	for i := 1; i < len(items); i++ {
		hasSpaces = hasSpaces || !isTight(i)
	}
	for i := 1; i < len(items); i++ {
		before, after := edge(items[i-1], true), edge(items[i], false)
		if before == nil || after == nil || !isTight(i) {
			continue
		}
		left, _ := items[i-1].(*syntax.BinaryExpr)
		right, _ := items[i].(*syntax.BinaryExpr)
		scales := func(e *syntax.BinaryExpr) bool { return e != nil && (e.Op == syntax.STAR || e.Op == syntax.SLASH) }
		// Nobody multiplies by 0 or 1. Otherwise it takes a comma that is spaced unlike the rest.
		if scales(left) && (before.Raw == "0" || before.Raw == "1") || hasSpaces && (left != nil || scales(right)) {
			s.doubt(before, "a comma separates values, so this is %s and then %s. For one number, write %[1]s.%[2]s; for two, put a space after the comma", before.Raw, after.Raw)
		}
	}
}

// edge returns the whole number with which a sum ends or starts, or nil.
func edge(e syntax.Expr, last bool) *syntax.Literal {
	for {
		sum, isSum := e.(*syntax.BinaryExpr)
		if !isSum {
			break
		}
		if e = sum.X; last {
			e = sum.Y
		}
	}
	if l, ok := e.(*syntax.Literal); ok && l.Token == syntax.INT {
		return l
	}
	return nil
}

// checkRange finds "1-6" where the dice will take it for a subtraction. A
// setting whose other values are dice reads it rightly.
func (s *scanner) checkRange(call *syntax.CallExpr) {
	word := builtInName(call.Fn)
	isText := func(name string) bool {
		isRolled := false
		syntaxtree.Each(s.Tree, func(c *syntax.CallExpr) {
			isRolled = isRolled || builtInName(c.Fn) == "roll" && len(c.Args) > 0 && isAttribute(c.Args[0], name)
		})
		return isRolled && slices.ContainsFunc(slices.Concat(s.Declared.Stats, s.Declared.Fields, s.Declared.Options), func(p *schema.Param) bool {
			return p.Name == name && p.Type == schema.Text
		})
	}
	for i, arg := range call.Args {
		name, _ := literal(call.Args[0])
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			name, arg = named.X.(*syntax.Ident).Name, named.Y
		}
		text, _ := literal(arg)
		advice := schema.RangeAdvice(text)
		if advice != "" && (i == 0 && slices.Contains([]string{"roll", "rolls", "mean", "highest"}, word) || i > 0 && word != "" && isText(name)) {
			s.doubt(arg, "as dice, %q is a subtraction and not a range: %s", text, advice)
		}
	}
}
