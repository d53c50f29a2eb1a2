package lint

import (
	"cmp"
	"slices"

	"go.starlark.net/syntax"

	"riposte/variants/dice"
	"riposte/variants/internal/syntaxtree"
)

// checkTests refuses what is always true, or never.
func (s *scanner) checkTests() {
	syntaxtree.Each(s.Tree, func(n *syntax.IfStmt) { s.checkCondition(n.Cond) })
	syntaxtree.Each(s.Tree, func(n *syntax.WhileStmt) { s.checkCondition(n.Cond) })
	syntaxtree.Each(s.Tree, func(n *syntax.CondExpr) { s.checkCondition(n.Cond) })
	syntaxtree.Each(s.Tree, func(n *syntax.IfClause) { s.checkCondition(n.Cond) })
	syntaxtree.Each(s.Tree, func(e *syntax.UnaryExpr) {
		if e.Op == syntax.NOT {
			s.checkCondition(e.X)
		}
	})
	syntaxtree.Each(s.Tree, func(e *syntax.BinaryExpr) {
		for _, c := range comparisonsOf(e) {
			s.checkKinds(c)
		}
		switch {
		case e.Op == syntax.OR && s.kindOf(e.X, 0) == aTruth && isComparison(e.X) && isLiteral(e.Y):
			s.checkCondition(e) // as in crit = face == 19 or 20
		case isComparison(e):
			s.checkFunction(e.X)
			s.checkFunction(e.Y)
			s.checkPoints(e.X, e.Op, e.Y)
			s.checkPoints(e.Y, mirrored(e.Op), e.X)
			s.checkFirst(e.X, e.Op, e.Y)
			s.checkReach(e.X, e.Op, e.Y)
			s.checkReach(e.Y, mirrored(e.Op), e.X)
		}
	})
}

func isComparison(e syntax.Expr) bool {
	b, ok := syntaxtree.Bare(e).(*syntax.BinaryExpr)
	return ok && slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}, b.Op)
}

func isLiteral(e syntax.Expr) bool {
	_, ok := e.(*syntax.Literal)
	return ok
}

// mirrored gives the comparison with its sides swapped.
func mirrored(op syntax.Token) syntax.Token {
	return cmp.Or(map[syntax.Token]syntax.Token{syntax.LT: syntax.GT, syntax.GT: syntax.LT, syntax.LE: syntax.GE, syntax.GE: syntax.LE}[op], op)
}

func (s *scanner) checkCondition(condition syntax.Expr) {
	if text := s.sureText(condition, mostHops); text != "" && !isLiteral(syntaxtree.Bare(condition)) {
		s.refuse(condition, "this is text, and any text counts as true, even %q. Compare it, with == %[1]q", text)
	}
	switch e := syntaxtree.Bare(condition).(type) {
	case *syntax.BinaryExpr:
		s.checkOperands(e)
	case *syntax.Literal:
		if text, isText := literal(e); isText {
			s.refuse(e, "text in quotes tests nothing, so %q always comes out the same. Compare something with it, as in me.stance == %[1]q, "+
				"or work the test out from the dice: for doubles, faces = rolls(\"2d6\") and then faces[0] == faces[1]", text)
		}
	case *syntax.TupleExpr:
		s.refuse(e, "values with commas between them are always true. Join tests with and, or with or")
	case *syntax.CallExpr:
		if d := s.diceOf(e); d != nil && d.Min() > 0 && d.Min() < d.Max() {
			s.refuse(e, "a roll of %s is never 0, so this is always true. Compare it with a number, as in roll(%[1]q) >= %d", d, d.Max())
		}
	default:
		s.checkFunction(e)
		if s.isStartingHP(e) {
			s.refuse(e, neverZero)
		}
	}
}

func (s *scanner) checkOperands(e *syntax.BinaryExpr) {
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
}

// checkFunction refuses a function where its answer is wanted.
func (s *scanner) checkFunction(e syntax.Expr) {
	if s.kindOf(e, 0) != aFunction {
		return
	}
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.Ident:
		if word := builtInName(e); word != "" && s.hasAttribute(word) {
			s.refuse(e, "say whose it is, as in me.%s or fight.round. Alone, %[1]s is a function", word)
		}
		s.refuse(e, "%s is a function, and runs only when brackets follow its name: %[1]s(...)", e.Name)
	default:
		s.refuse(e, "this is a function, and runs only when brackets follow it")
	}
}

func (s *scanner) hasAttribute(name string) bool {
	_, isMark := s.mark(name)
	return isMark || name == "round" || s.isStat(name)
}

// checkKinds refuses a test for equality between values that can never be equal.
func (s *scanner) checkKinds(c comparison) {
	x, y := s.kindOf(c.subject, mostHops), s.kindOf(c.value, mostHops)
	if dot, isDot := c.subject.(*syntax.DotExpr); isDot && x == unsure && y == aList && s.hasRecords && fighterKinds[dot.Name.Name] != aList {
		x = aTuple // no stat, mark or part holds a list that could change
	}
	if c.isWithin || x == unsure || y == unsure || x == y || x == aFunction || y == aFunction {
		return
	}
	is := func(one, other kind) bool { return x == one && y == other || x == other && y == one }
	cure := `To allow any of several values, write as in: face in (19, 20). For the total of a list, write sum(...), and for its length, len(...)`
	switch {
	case is(aNumber, someText):
		cure = `Write a number without quotes. A roll is only its total: to see doubles or other faces, use rolls("2d6")`
	case is(aNumber, aTruth):
		cure = "Compare a number with 0 or 1, and use a test by itself"
	case is(aTruth, someText):
		cure = "True and False are written without quotes"
	case is(aTuple, aList):
		cure = "Write both alike: rolls(...) gives a tuple, such as (6, 6), and sorted(...) a list, such as [6, 6]"
		if s.hasRecords {
			cure += ". The list in a stat or a record is a tuple too"
		}
	case is(aRecord, someText):
		cure = `Say which part of the record, as in attack.name == "bite"`
	case x == aFighter || y == aFighter:
		cure = `Say which part of the fighter, as in foe.name == "goblin"`
	}
	what := string(y)
	if l, isWritten := c.value.(*syntax.Literal); isWritten {
		what += ", " + l.Raw
	}
	s.refuse(c.value, "this compares %s with %s, and they are never equal. %s", x, what, cure)
}

const neverZero = "hp is what a fighter starts with, and is never 0. For its hit points now, write hp_left"

// isStartingHP reports that a value is some fighter's hp.
func (s *scanner) isStartingHP(e syntax.Expr) bool {
	isHP := func(e syntax.Expr) bool {
		dot, isDot := syntaxtree.Bare(e).(*syntax.DotExpr)
		if !isDot || dot.Name.Name != "hp" {
			return false
		}
		p, _ := s.setting(dot)
		return slices.Contains(s.Declared.Stats, p)
	}
	return isHP(e) || isAll(s.localAssignments(e), isHP)
}

// checkPoints refuses a test of hit points that cannot change.
func (s *scanner) checkPoints(subject syntax.Expr, op syntax.Token, limit syntax.Expr) {
	n, isNumber := number(limit)
	isBelow := op == syntax.LT || op == syntax.GE // the limit itself is on the upper side
	isLeft := func(e syntax.Expr) bool { return isAttribute(e, "hp_left") }
	switch {
	case s.isStartingHP(subject) && isNumber && (n <= 0 || n == 1 && isBelow):
		s.refuse(subject, neverZero)
	case s.isStartingHP(subject) && isPartOf(limit, subject):
		s.refuse(subject, "hp is what a fighter starts with, so this always comes out the same. For its hit points now, write hp_left")
	case !isLeft(subject) && !isAll(s.localAssignments(subject), isLeft):
	case isNumber && n == 0 && isBelow, (!isNumber || n != 0) && s.isNegated(limit, mostHops):
		s.refuse(subject, "hp_left stops at 0 and is never less, so this always comes out the same. "+
			"For a fall, write hp_left == 0. For overkill, compare the damage with hp_left before hurt(...)")
	}
}

// isPartOf reports that an amount is an attribute of some fighter, times or divided by a number, as me.hp / 2 is of me.hp.
func isPartOf(amount, whole syntax.Expr) bool {
	part, isOperation := syntaxtree.Bare(amount).(*syntax.BinaryExpr)
	if !isOperation || !slices.Contains([]syntax.Token{syntax.STAR, syntax.SLASH, syntax.SLASHSLASH}, part.Op) {
		return false
	}
	isWhole := func(e syntax.Expr) bool {
		x, _ := e.(*syntax.DotExpr)
		y, _ := whole.(*syntax.DotExpr)
		return x != nil && y != nil && x.Name.Name == y.Name.Name && binding(x.X) != nil && binding(x.X) == binding(y.X)
	}
	return isWhole(part.X) && isLiteral(part.Y) || isLiteral(part.X) && isWhole(part.Y)
}

// checkFirst refuses a test for round 0, or for fighter 0.
func (s *scanner) checkFirst(subject syntax.Expr, op syntax.Token, limit syntax.Expr) {
	dot, isDot := syntaxtree.Bare(subject).(*syntax.DotExpr)
	if n, isNumber := number(limit); !isDot || !isNumber || n != 0 || op != syntax.EQL && op != syntax.NEQ {
		return
	}
	name := dot.Name.Name
	if name == "round" && builtInName(dot.X) == "fight" ||
		name == "number" && s.kindOf(dot.X, 0) == aFighter && !s.hasAttribute(name) {
		s.refuse(limit, "%s counts from 1, and is never 0. For the first, compare it with 1", name)
	}
}

// diceOf gives the dice of a roll that has them written out, or nil.
func (s *scanner) diceOf(e syntax.Expr) *dice.Dice {
	call, isCall := syntaxtree.Bare(e).(*syntax.CallExpr)
	if !isCall || builtInName(call.Fn) != "roll" || len(call.Args) == 0 {
		return nil
	}
	text, _ := literal(call.Args[0])
	d, _ := dice.Parse(text)
	return d
}

// checkReach refuses a number that a roll is never going to meet.
func (s *scanner) checkReach(subject syntax.Expr, op syntax.Token, limit syntax.Expr) {
	n, isNumber := number(limit)
	if given := s.localAssignments(subject); len(given) == 1 {
		subject = given[0]
	}
	if !isNumber {
		return
	}
	d := s.diceOf(subject)
	if d == nil || d.Min() == d.Max() || d.Explodes() {
		return
	}
	low, high := float64(d.Min()), float64(d.Max())
	isOutside := n < low || n > high
	if map[syntax.Token]bool{
		syntax.EQL: isOutside, syntax.NEQ: isOutside, syntax.LT: n <= low, syntax.LE: n < low, syntax.GT: n >= high, syntax.GE: n > high,
	}[op] {
		s.refuse(limit, "%s gives %d to %d, so this always comes out the same. Check the dice and the number. To switch a rule off, write: if False:",
			d, d.Min(), d.Max())
	}
}
