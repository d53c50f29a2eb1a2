package lint

import (
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"riposte/variants/dice"
	"riposte/variants/internal/syntaxtree"
)

// checkCode catches lines that are good Starlark but cannot mean what they seem to.
func (s *scanner) checkCode() {
	s.checkIndents()
	syntaxtree.Each(s.Tree, s.checkStatement)
	syntaxtree.Each(s.Tree, s.checkOperator)
	syntaxtree.Each(s.Tree, s.checkDice)
	syntaxtree.Each(s.Tree, s.checkSizedPool)
}

// checkIndents refuses tabs beside spaces, where the width of a tab decides what a line is inside.
func (s *scanner) checkIndents() {
	var starts []syntax.Position
	syntaxtree.Each(s.Tree, func(statement syntax.Stmt) { starts = append(starts, syntax.Start(statement)) })
	syntaxtree.Each(s.Tree, func(n *syntax.IfStmt) { starts = append(starts, n.ElsePos) })
	slices.SortFunc(starts, func(a, b syntax.Position) int { return int(a.Line - b.Line) })
	above := ""
	for _, start := range starts {
		line := s.Source.Line(int(start.Line))
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if len(indent)+1 != int(start.Col) { // it does not begin its line
			continue
		}
		if !strings.HasPrefix(indent, above) && !strings.HasPrefix(above, indent) {
			s.refuse(&syntax.Ident{NamePos: start}, "this line and the one above are indented with a different mix of tabs and spaces, "+
				"so they may not line up as they seem to. Use spaces throughout")
			return
		}
		above = indent
	}
}

var pureWords = []string{"min", "max", "abs", "round", "floor", "ceil", "sum", "mean", "highest"}

func (s *scanner) checkStatement(statement *syntax.ExprStmt) {
	const unused = "this works something out and then does nothing with it. "
	switch e := syntaxtree.Bare(statement.X).(type) {
	case *syntax.CallExpr:
		if word := builtInName(e.Fn); slices.Contains(pureWords, word) {
			s.refuse(e, unused+"Keep the answer, as in damage = %s(...)", word)
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.EQL {
			s.refuse(e, "this compares and then does nothing. To assign, write a single =")
		} else if e.Op != syntax.AND && e.Op != syntax.OR {
			s.refuse(e, unused+"Check the brackets, or keep the answer with =")
		}
	case *syntax.Ident, *syntax.DotExpr:
		if builtInName(e) != "None" {
			s.refuse(e, "a name alone does nothing. Give a mark a value with =, or run a function with brackets, as in drop(foe)")
		}
	case *syntax.UnaryExpr:
		s.refuse(e, unused+"To carry a sum on from the line above, put brackets round the whole of it")
	}
}

func (s *scanner) checkOperator(e *syntax.BinaryExpr) {
	text, _ := literal(e.X)
	switch {
	case e.Op == syntax.CIRCUMFLEX && (isDecimal(e.X) || isDecimal(e.Y)):
		s.refuse(e, "^ is not a power. Write x * x for a square, and 1 << x for 2 to the power x. To flip bits, write the number in binary, as in x ^ 0b10")
	case isRange(e):
		low, high := e.X.(*syntax.Literal).Raw, e.Y.(*syntax.Literal).Raw
		s.refuse(e, `%s-%s is a subtraction here. For dice, write roll("%[1]s-%[2]s"). To test for those numbers, write face >= %[1]s and face <= %[2]s. `+
			`To subtract, put spaces round the minus`, low, high)
	case e.Op == syntax.PERCENT && strings.Contains(text, "%dd"):
		if y, ok := syntaxtree.Bare(e.Y).(*syntax.BinaryExpr); ok && y.Op == syntax.SLASH {
			s.refuse(y, "this number of dice can be a fraction. Say how it rounds, with floor(...), ceil(...), round(...) or //")
		}
	case e.Op == syntax.PLUS && strings.ContainsAny(text, "dD"):
		if call, ok := e.Y.(*syntax.CallExpr); ok && builtInName(call.Fn) == "str" {
			if _, err := dice.Parse(text); err == nil && strings.TrimRight(text, "0123456789") != text {
				s.refuse(e, "this joins digits, so a bonus of 2 would make %q. Write roll(%q) + bonus", text+"2", text)
			}
		}
	}
}

// isRange reports two whole numbers joined as a book joins a range, as in 19-20.
func isRange(e *syntax.BinaryExpr) bool {
	low, _ := e.X.(*syntax.Literal)
	high, _ := e.Y.(*syntax.Literal)
	if e.Op != syntax.MINUS || low == nil || high == nil || !dice.IsRange(low.Raw+"-"+high.Raw) {
		return false
	}
	return high.TokenPos.Col == syntax.End(low).Col+1
}

// isDecimal reports a number that could be part of a power: one written in the usual way, and not 1.
func isDecimal(e syntax.Expr) bool {
	l, isWritten := e.(*syntax.Literal)
	return isWritten && l.Raw != "1" && strings.Trim(l.Raw, "0123456789.") == ""
}
