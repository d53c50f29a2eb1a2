package vm

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
)

// branch returns jumps that are taken if a condition comes out as sense.
func (c *compiler) branch(condition syntax.Expr, sense bool) (jumps []int) {
	defer func(free int) { c.next = free }(c.next)
	switch e := syntaxtree.Bare(condition).(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return c.branch(e.X, !sense)
		}
	case *syntax.BinaryExpr:
		switch {
		case isComparison(e.Op):
			return c.comparison(e, sense)
		case e.Op == syntax.OR && sense, e.Op == syntax.AND && !sense:
			return append(c.branch(e.X, sense), c.branch(e.Y, sense)...)
		case e.Op == syntax.OR, e.Op == syntax.AND:
			settled := c.branch(e.X, !sense)
			jumps = c.branch(e.Y, sense)
			c.land(settled...)
			return jumps
		}
	}
	if v, ok := c.known(condition); ok && v.isScalar() {
		if c.truth(v) == sense {
			jumps = append(jumps, c.jump())
		}
		return jumps
	}
	if sense {
		return []int{c.emit(instr{op: opIf, b: c.value(condition)}, note{})}
	}
	return []int{c.emit(instr{op: opUnless, b: c.value(condition)}, note{})}
}

var opposites = map[syntax.Token]syntax.Token{
	syntax.LT: syntax.GE, syntax.GE: syntax.LT, syntax.GT: syntax.LE, syntax.LE: syntax.GT, syntax.EQL: syntax.NEQ, syntax.NEQ: syntax.EQL,
}

func (c *compiler) comparison(e *syntax.BinaryExpr, sense bool) (jumps []int) {
	x, token := c.value(e.X), e.Op
	if token == syntax.NOT_IN {
		token, sense = syntax.IN, !sense
	}
	if among, ok := c.known(e.Y); token == syntax.IN && ok && among.tag() == tagTuple && len(c.items(among)) <= 4 &&
		!slices.ContainsFunc(c.items(among), func(v Value) bool { return !v.isScalar() }) {
		for _, v := range c.items(among) {
			jumps = append(jumps, c.compare(x, c.constant(v), syntax.EQL, true, e.OpPos))
		}
		if sense {
			return jumps
		}
		absent := c.jump()
		c.land(jumps...)
		return []int{absent}
	}
	return []int{c.compare(x, c.value(e.Y), token, sense, e.OpPos)}
}

func (c *compiler) compare(x, y register, token syntax.Token, sense bool, at syntax.Position) int {
	in, test := instr{op: opIfBinary, b: x, c: y}, token
	if !sense {
		test = opposites[token] // right for whole numbers, which are all that the hot loop orders
	}
	switch test {
	case syntax.LT:
		in.op = opIfLess
	case syntax.LE:
		in.op = opIfAtMost
	case syntax.GT:
		in = instr{op: opIfLess, b: y, c: x}
	case syntax.GE:
		in = instr{op: opIfAtMost, b: y, c: x}
	case syntax.EQL:
		in.op = opIfEqual
	case syntax.NEQ:
		in.op = opIfUnequal
	}
	return c.emit(in, note{pos: at, token: token, x: x, y: y, sense: sense})
}
