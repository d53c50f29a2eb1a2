package lint

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
)

// checkValues refuses numbers that cannot do what they seem to.
func (s *scanner) checkValues() {
	syntaxtree.Each(s.Tree, s.checkNegativeAmount)
	syntaxtree.Each(s.Tree, func(call *syntax.CallExpr) { s.checkDecimalComma(call.Args) })
	syntaxtree.Each(s.Tree, func(tuple *syntax.TupleExpr) { s.checkDecimalComma(tuple.List) })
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
		d := s.diceOf(e)
		return d != nil && d.Max() < 0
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

func (s *scanner) checkNegativeAmount(call *syntax.CallExpr) {
	problem := map[string]string{
		"hurt": "damage of less than 0 does nothing. To give hit points back, write heal(fighter, amount)",
		"heal": "healing of less than 0 does nothing. To take hit points, write hurt(fighter, amount)",
	}[builtInName(call.Fn)]
	if problem == "" || len(call.Args) < 2 {
		return
	}
	amount := call.Args[1]
	if named, ok := amount.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
		amount = named.Y
	}
	if s.isNegated(amount, mostHops) {
		s.refuse(amount, "%s. If the amount can be above 0, and is meant as it stands, write max(0, ...) round it", problem)
	}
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
			s.refuse(before, "a comma separates values, so this is %s and then %s. For one number, write %[1]s.%[2]s; for two, put a space after the comma", before.Raw, after.Raw)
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
