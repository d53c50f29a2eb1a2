package compile

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
)

type loop struct {
	breaks, continues []int32
	iterated          []code.Register // locked until the loop ends
}

func (c *compiler) statements(all []syntax.Stmt) {
	for _, s := range all {
		free := c.next
		c.statement(s)
		c.next = free
	}
}

func (c *compiler) statement(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if call, isCall := s.X.(*syntax.CallExpr); isCall && c.hook != nil {
			c.call(code.Result, nil, call) // where it does no harm
		} else if _, isComment := s.X.(*syntax.Literal); !isComment {
			c.operand(s.X)
		}
	case *syntax.AssignStmt:
		c.assignment(s)
	case *syntax.DefStmt:
		r := c.temps(s.Def, 1)
		c.closure(r, s.Function.(*resolve.Function))
		c.assign(s.Def, s.Name, r)
	case *syntax.IfStmt:
		otherwise := c.branch(s.Cond, false)
		c.statements(s.True)
		if len(s.False) > 0 {
			done := c.jump()
			c.land(otherwise...)
			c.statements(s.False)
			otherwise = []int32{done}
		}
		c.land(otherwise...)
	case *syntax.ForStmt:
		c.forEach(s.For, s.Vars, s.X, code.Info{Orderless: c.isOrderless(s)}, func() { c.statements(s.Body) })
	case *syntax.WhileStmt:
		l, head := &loop{}, c.here()
		l.breaks = c.branch(s.Cond, false)
		c.loops = append(c.loops, l)
		c.statements(s.Body)
		c.land(l.continues...)
		c.jumpBack(code.Instr{Op: code.Loop}, head, code.Info{Pos: s.While})
		c.land(l.breaks...)
		c.loops = c.loops[:len(c.loops)-1]
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			l := c.loops[len(c.loops)-1]
			l.breaks = append(l.breaks, c.jump())
		} else if s.Token == syntax.CONTINUE {
			l := c.loops[len(c.loops)-1]
			l.continues = append(l.continues, c.jump())
		}
	case *syntax.ReturnStmt:
		if len(c.inPlaceCalls) > 0 {
			c.returnInPlace(s)
			break
		}
		result := c.constant(value.None)
		if s.Result != nil {
			result = c.operand(s.Result)
		}
		for _, l := range c.loops {
			c.unlock(l)
		}
		c.emit(code.Instr{Op: code.Return, B: result}, code.Info{Pos: s.Return})
	case *syntax.LoadStmt:
		c.refuse(s.Module.TokenPos, "load is not available: a rule set is one file")
	}
}

func (c *compiler) jumpBack(in code.Instr, to int32, info code.Info) {
	in.N, in.M = to, c.here()-to+1
	c.emit(in, info)
}

// loopOver compiles the turns of a loop that the last instruction started. variables may be nil.
func (c *compiler) loopOver(next code.Instr, info code.Info, l *loop, variables syntax.Expr, body func(item code.Register)) {
	item, isVariable := c.variable(variables)
	if !isVariable {
		item = c.temps(info.Pos, 1)
	}
	start := c.here() - 1
	if !isVariable && variables != nil {
		c.assign(info.Pos, variables, item)
	}
	c.loops = append(c.loops, l)
	body(item)
	c.loops = c.loops[:len(c.loops)-1]
	// The test is at the foot, so that a turn takes one jump and not two.
	c.land(append(l.continues, start)...)
	next.A = item
	c.jumpBack(next, start+1, info)
	c.land(l.breaks...)
	c.unlock(l)
}

func (c *compiler) unlock(l *loop) {
	for _, r := range l.iterated {
		c.emit(code.Instr{Op: code.Iterated, B: r}, code.Info{})
	}
}

// forEach compiles a loop. info says whether its order matters.
func (c *compiler) forEach(at syntax.Position, variables, over syntax.Expr, info code.Info, body func()) {
	free := c.next
	state, l, next := c.temps(at, 3), &loop{}, code.Next
	if call, isRange := c.simpleRange(over); isRange {
		start := c.callInfo(call)
		from, to := c.constant(value.Int(0)), start.Args[len(start.Args)-1]
		if len(start.Args) == 2 {
			from = start.Args[0]
		}
		c.emit(code.Instr{Op: code.RangeStart, A: state, B: from, C: to}, start)
		next = code.RangeNext
	} else {
		c.onlyLooped[syntaxtree.Bare(over)] = true
		c.emit(code.Instr{Op: code.Iterate, A: state, B: c.borrowed(over)}, code.Info{Pos: at})
		l.iterated = []code.Register{state + 2}
	}
	c.next = free + 3
	info.Pos = at
	c.loopOver(code.Instr{Op: next, B: state}, info, l, variables, func(code.Register) { body() })
	c.next = free
}

// variable returns the register of a local variable that is not captured.
func (c *compiler) variable(e syntax.Expr) (code.Register, bool) {
	id, ok := e.(*syntax.Ident)
	if !ok {
		return 0, false
	}
	first := id.Binding.(*resolve.Binding).First
	r, isLocal := c.variables[first]
	return r, isLocal && !c.captured[first]
}

func (c *compiler) assignment(s *syntax.AssignStmt) {
	lhs := syntaxtree.Bare(s.LHS)
	r, isVariable := c.variable(lhs)
	if s.Op == syntax.EQ {
		if isVariable {
			c.into(r, s.RHS)
		} else if parts := partsOf(lhs); len(parts) > 0 && c.hook != nil {
			first := c.temps(s.OpPos, len(parts))
			c.intoParts(unpacking{first, len(parts), s.OpPos, c.inlined}, s.RHS)
			c.assignParts(s.OpPos, parts, first)
		} else {
			c.assign(s.OpPos, lhs, c.operand(s.RHS))
		}
		return
	}
	if !isVariable {
		r = c.temps(s.OpPos, 1)
	}
	switch lhs := lhs.(type) {
	case *syntax.Ident:
		c.operate(r, c.operand(lhs), c.operand(s.RHS), s.Op, s.OpPos)
		if !isVariable {
			c.assign(s.OpPos, lhs, r)
		}
	case *syntax.IndexExpr:
		x, y := c.operand(lhs.X), c.operand(lhs.Y)
		c.emit(code.Instr{Op: code.Index, A: r, B: x, C: y}, code.Info{Pos: lhs.Lbrack})
		c.operate(r, r, c.operand(s.RHS), s.Op, s.OpPos)
		c.emit(code.Instr{Op: code.SetIndex, A: x, B: y, C: r}, code.Info{Pos: lhs.Lbrack})
	case *syntax.DotExpr:
		x := c.operand(lhs.X)
		c.attribute(r, x, lhs)
		c.operate(r, r, c.operand(s.RHS), s.Op, s.OpPos)
		c.setAttribute(x, lhs, r)
	}
}

func (c *compiler) assign(at syntax.Position, lhs syntax.Expr, from code.Register) {
	switch lhs := syntaxtree.Bare(lhs).(type) {
	case *syntax.Ident:
		b := lhs.Binding.(*resolve.Binding)
		if b.Scope == resolve.Global {
			c.emit(code.Instr{Op: code.SetGlobal, B: from, N: int32(b.Index)}, code.Info{})
		} else if c.captured[b.First] {
			c.emit(code.Instr{Op: code.SetCapture, A: c.variables[b.First], B: from}, code.Info{})
		} else {
			c.move(c.variables[b.First], from)
		}
		return
	case *syntax.IndexExpr:
		c.emit(code.Instr{Op: code.SetIndex, A: c.operand(lhs.X), B: c.operand(lhs.Y), C: from}, code.Info{Pos: lhs.Lbrack})
		return
	case *syntax.DotExpr:
		c.setAttribute(c.operand(lhs.X), lhs, from)
		return
	}
	parts := partsOf(lhs)
	first := c.temps(at, max(1, len(parts)))
	c.unpack(unpacking{first, len(parts), at, c.inlined}, from)
	c.assignParts(at, parts, first)
}

func (c *compiler) assignParts(at syntax.Position, parts []syntax.Expr, first code.Register) {
	for i, part := range parts {
		c.assign(at, part, first+code.Register(i))
	}
}
