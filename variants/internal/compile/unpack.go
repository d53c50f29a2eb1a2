package compile

import (
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
)

// unpacking is the left of "a, b = ...": the registers that take the parts, and where a mistake is placed.
type unpacking struct {
	first   code.Register
	count   int
	at      syntax.Position
	inlined *code.Inlining
}

// partsOf returns nil for anything but a tuple or a list that is written out.
func partsOf(e syntax.Expr) []syntax.Expr {
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.TupleExpr:
		return e.List
	case *syntax.ListExpr:
		return e.List
	}
	return nil
}

func (c *compiler) unpack(u unpacking, from code.Register) {
	pc := c.emit(code.Instr{Op: code.Unpack, A: u.first, B: from, N: int32(u.count)}, code.Info{Pos: u.at})
	c.out.Infos[pc].Inlined = u.inlined
}

// intoParts makes no tuple where its parts are written out, even in a function that is compiled in place.
func (c *compiler) intoParts(u unpacking, e syntax.Expr) {
	defer func(free int) { c.next = free }(c.next)
	if parts := partsOf(e); len(parts) == u.count {
		for i, part := range parts {
			c.into(u.first+code.Register(i), part)
		}
		return
	}
	switch e := syntaxtree.Bare(e).(type) {
	case *syntax.CondExpr:
		c.either(e.Cond, func() { c.intoParts(u, e.True) }, func() { c.intoParts(u, e.False) })
	case *syntax.CallExpr:
		if to := c.temps(u.at, 1); !c.call(to, &u, e) {
			c.unpack(u, to)
		}
	default:
		c.unpack(u, c.operand(e))
	}
}
