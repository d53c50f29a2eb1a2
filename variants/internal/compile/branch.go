package compile

import (
	"slices"

	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
)

// branch returns jumps that are taken if a condition comes out as sense.
func (c *compiler) branch(condition syntax.Expr, sense bool) (jumps []int32) {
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
	if v, ok := c.known(condition); ok && v.IsScalar() {
		if c.Truth(v) == sense {
			jumps = append(jumps, c.jump())
		}
		return jumps
	}
	if sense {
		return []int32{c.emit(code.Instr{Op: code.If, B: c.operand(condition)}, code.Info{})}
	}
	return []int32{c.emit(code.Instr{Op: code.Unless, B: c.operand(condition)}, code.Info{})}
}

var opposites = map[syntax.Token]syntax.Token{
	syntax.LT: syntax.GE, syntax.GE: syntax.LT,
	syntax.GT: syntax.LE, syntax.LE: syntax.GT,
	syntax.EQL: syntax.NEQ, syntax.NEQ: syntax.EQL,
}

func (c *compiler) comparison(e *syntax.BinaryExpr, sense bool) (jumps []int32) {
	x, token := c.operand(e.X), e.Op
	if token == syntax.NOT_IN {
		token, sense = syntax.IN, !sense
	}
	among, isKnown := c.known(e.Y)
	if token != syntax.IN || !isKnown || !c.isFewScalars(among) {
		return []int32{c.compare(x, c.operand(e.Y), token, sense, e.OpPos)}
	}
	for _, v := range c.Items(among) {
		jumps = append(jumps, c.compare(x, c.constant(v), syntax.EQL, true, e.OpPos))
	}
	if sense {
		return jumps
	}
	absent := c.jump()
	c.land(jumps...)
	return []int32{absent}
}

func (c *compiler) isFewScalars(v value.Value) bool {
	return v.Tag() == value.TagTuple && len(c.Items(v)) <= 4 &&
		!slices.ContainsFunc(c.Items(v), func(item value.Value) bool { return !item.IsScalar() })
}

func (c *compiler) compare(x, y code.Register, token syntax.Token, sense bool, at syntax.Position) int32 {
	in, test := code.Instr{Op: code.IfBinary, B: x, C: y}, token
	if !sense {
		test = opposites[token] // right for whole numbers, which are all that the hot loop orders
	}
	switch test {
	case syntax.LT:
		in.Op = code.IfLess
	case syntax.LE:
		in.Op = code.IfAtMost
	case syntax.GT:
		in = code.Instr{Op: code.IfLess, B: y, C: x}
	case syntax.GE:
		in = code.Instr{Op: code.IfAtMost, B: y, C: x}
	case syntax.EQL:
		in.Op = code.IfEqual
	case syntax.NEQ:
		in.Op = code.IfUnequal
	}
	return c.emit(in, code.Info{Pos: at, Token: token, X: x, Y: y, Sense: sense})
}
