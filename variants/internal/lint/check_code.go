package lint

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/dice"
	"riposte/variants/internal/schema"
	"riposte/variants/internal/syntaxtree"
)

// checkCode catches lines that are good Starlark but cannot mean what they seem to.
func (s *scanner) checkCode() {
	s.checkIndents()
	syntaxtree.Each(s.Tree, s.checkStatement)
	syntaxtree.Each(s.Tree, s.checkOperator)
	syntaxtree.Each(s.Tree, s.checkDice)
	syntaxtree.Each(s.Tree, s.checkDiceNotes)
	syntaxtree.Each(s.Tree, func(n *syntax.IfStmt) { s.checkCondition(n.Cond) })
	syntaxtree.Each(s.Tree, func(n *syntax.WhileStmt) { s.checkCondition(n.Cond) })
	syntaxtree.Each(s.Tree, func(n *syntax.CondExpr) { s.checkCondition(n.Cond) })
}

// checkIndents doubts tabs beside spaces. Starlark takes a tab for eight, so a
// line can be inside an if that it seems to follow.
func (s *scanner) checkIndents() {
	seen := ""
	syntaxtree.Each(s.Tree, func(statement syntax.Stmt) {
		if strings.Contains(seen, "\t") && strings.Contains(seen, " ") {
			return
		}
		line := s.Source.Line(int(syntax.Start(statement).Line))
		seen = seen[:min(1, len(seen))] + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if strings.Contains(seen, "\t") && strings.Contains(seen, " ") {
			s.doubt(statement, "the file is indented with both tabs and spaces, so lines may not line up as they seem to. Use spaces throughout")
		}
	})
}

var pureWords = []string{"min", "max", "abs", "round", "floor", "ceil", "sum", "mean", "highest"}

func (s *scanner) checkStatement(statement *syntax.ExprStmt) {
	const unused = "this works something out and then does nothing with it. "
	switch e := syntaxtree.Bare(statement.X).(type) {
	case *syntax.CallExpr:
		if word := builtInName(e.Fn); slices.Contains(pureWords, word) {
			s.doubt(e, unused+"Keep the answer, as in damage = %s(...)", word)
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.EQL {
			s.refuse(e, "this compares and then does nothing. To assign, write a single =")
		} else if e.Op != syntax.AND && e.Op != syntax.OR {
			s.refuse(e, unused+"Check the brackets, or keep the answer with =")
		}
	case *syntax.Ident, *syntax.DotExpr:
		s.doubt(e, "a name alone does nothing. Give a mark a value with =, or run a function with brackets, as in drop(foe)")
	case *syntax.UnaryExpr:
		s.doubt(e, unused+"To carry a sum on from the line above, put brackets round the whole of it")
	}
}

func isComparison(e syntax.Expr) bool {
	b, ok := syntaxtree.Bare(e).(*syntax.BinaryExpr)
	return ok && slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}, b.Op)
}

func (s *scanner) checkOperator(e *syntax.BinaryExpr) {
	text, _ := literal(e.X)
	right, _ := e.Y.(*syntax.Literal)
	switch {
	case e.Op == syntax.CIRCUMFLEX && right != nil && (right.Raw == "2" || right.Raw == "3"):
		s.doubt(e, "^ is not a power. Write x * x")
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
	case isComparison(e):
		s.checkFunction(e.X)
		s.checkFunction(e.Y)
		if dot, ok := e.X.(*syntax.DotExpr); ok && dot.Name.Name == "hp" && right != nil && right.Raw == "0" {
			s.doubt(dot.Name, "hp is what a fighter starts with, and is never 0. For its hit points now, write hp_left")
		}
	}
}

func (s *scanner) checkCondition(condition syntax.Expr) {
	switch e := syntaxtree.Bare(condition).(type) {
	case *syntax.UnaryExpr:
		s.checkCondition(e.X)
	case *syntax.BinaryExpr:
		if e.Op != syntax.AND && e.Op != syntax.OR {
			if y, ok := syntaxtree.Bare(e.Y).(*syntax.BinaryExpr); ok && isComparison(e) && y.Op == syntax.OR && isLiteral(y.X) {
				s.refuse(y, "this is only its first value. To allow either, write as in: face in (19, 20)")
			}
			return
		}
		if isLiteral(e.Y) {
			s.refuse(e.Y, "each side of %s must be a whole comparison. To allow either of two values, write as in: face in (19, 20)", e.Op)
		}
		s.checkCondition(e.X)
		s.checkCondition(e.Y)
	default:
		s.checkFunction(e)
	}
}

func isLiteral(e syntax.Expr) bool {
	_, ok := e.(*syntax.Literal)
	return ok
}

// checkFunction refuses a function where its answer is wanted.
func (s *scanner) checkFunction(e syntax.Expr) {
	if b := binding(e); b != nil && b.Scope == resolve.Global {
		if f, ok := s.Globals[b.First.Name].(schema.Function); ok && f.Name() == b.First.Name {
			s.refuse(e, "%s is a function, and runs only when brackets follow its name: %[1]s(...)", f.Name())
		}
	}
}

// checkDice reads dice that are written out, even where no fight reaches them.
func (s *scanner) checkDice(call *syntax.CallExpr) {
	if !slices.Contains([]string{"roll", "mean", "highest"}, builtInName(call.Fn)) || len(call.Args) == 0 {
		return
	}
	text, isText := literal(call.Args[0])
	if !isText {
		return
	}
	d, err := dice.Parse(text)
	if err != nil {
		s.refuse(call.Args[0], "%v", err)
		if strings.Contains(text, ".") && len(s.problems) < maxProblems {
			last := s.problems[len(s.problems)-1]
			last.Notes = append(last.Notes, `A stat goes outside the quotes, as in roll("2d6") + me.skill or roll("%dd6" % me.skill)`)
		}
	} else if at := strings.IndexAny(d.String(), "<=>"); at >= 0 && d.Min() == d.Max() && len(d.Notes()) == 0 && !strings.ContainsAny(d.String(), "rx{") {
		s.doubt(call.Args[0], "%q counts the dice that pass the test one by one, so it is always %d. To test their total, write roll(%q) %s",
			text, d.Min(), d.String()[:at], d.String()[at:])
	}
}
