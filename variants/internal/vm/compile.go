package vm

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
)

// compiler makes the code of a whole file. It runs twice: before the top level
// has run, and again when the globals and the fighters' layout are known.
type compiler struct {
	*Machine
	*outline
	out       *code
	registers map[Value]register // of constants
	nextBase  int
	area      int // instructions times registers, over the functions so far

	// For the function in hand.
	variables map[*syntax.Ident]register // by first binding
	unsure    map[*syntax.Ident]bool     // may be read before it has a value
	next, top int                        // the first free register, and the highest so far
	loops     []*loop
	inlined   *inlining

	hook *routine // that is being compiled for Playing, or nil
}

type loop struct {
	breaks, continues []int
	iterated          []register // locked until the loop ends
}

// compileError is for a file too large for the registers.
type compileError struct{ syntax.Error }

func (c *compiler) refuse(at syntax.Position, format string, args ...any) {
	panic(compileError{syntax.Error{Pos: at, Msg: fmt.Sprintf(format, args...)}})
}

// compile makes the code of every function. Then comes that of the file itself,
// or, if that has run, that of the hooks for Playing.
func compile(m *Machine, o *outline, hooks []*Function) (out *code, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			refused, ok := cause.(compileError)
			if !ok {
				panic(cause)
			}
			err = resolve.ErrorList{{Pos: refused.Pos, Msg: refused.Msg}}
		}
	}()
	c := &compiler{Machine: m, outline: o, registers: map[Value]register{}, nextBase: int(resultRegister) + 1,
		out: &code{instrs: []instr{haltPC: {op: opHalt}}, notes: []*note{0: {}, haltPC: {}}}}
	functions := o.functions
	if m.Layout == nil {
		functions = append(slices.Clip(functions), o.topLevel)
	}
	for _, f := range functions {
		c.out.routines = append(c.out.routines, signature(f))
	}
	for i, f := range functions {
		c.function(&c.out.routines[i], f)
	}
	c.out.general = len(functions)
	for _, f := range hooks {
		f.quick = c.quickHook(f.number)
	}
	c.emit(instr{op: opHalt}, note{})
	return c.out, nil
}

func signature(f *resolve.Function) routine {
	r := routine{name: f.Name, pos: f.Pos, nameOnly: f.NumKwonlyParams, varargs: f.HasVarargs, kwargs: f.HasKwargs, free: register(len(f.FreeVars))}
	count := len(f.Params)
	if f.NumKwonlyParams > 0 && !f.HasVarargs {
		count-- // a bare *
	}
	for _, b := range f.Locals[:count] {
		r.params = append(r.params, b.First)
	}
	r.defaults = len(defaultsOf(f))
	return r
}

// defaultsOf lists a function's defaults, with nil for a parameter after * that has none.
func defaultsOf(f *resolve.Function) (all []syntax.Expr) {
	afterStar := false
	for _, param := range f.Params {
		switch param := param.(type) {
		case *syntax.BinaryExpr:
			all = append(all, param.Y)
		case *syntax.UnaryExpr:
			afterStar = true
		default:
			if afterStar {
				all = append(all, nil)
			}
		}
	}
	return all
}

func (c *compiler) function(r *routine, f *resolve.Function) {
	if len(f.Locals)+len(f.FreeVars) > maxLocals {
		c.refuse(f.Pos, "this function has more than %d variables, which is the limit", maxLocals)
	}
	r.entry, r.base = int32(len(c.out.instrs)), register(c.nextBase)
	c.unsure = map[*syntax.Ident]bool{}
	c.body(r, f)
	if c.area += int(r.end-r.entry) * int(r.size) * bit(f != c.topLevel); c.area > maxArea {
		c.refuse(f.Pos, "this function is too large to be run. Split it into several")
	}
	// Variables seldom need checking, so the code is made without, and again if some do.
	for _, live := range c.out.liveAtEntry(r) {
		if at := int(live - r.base); at >= len(r.params) && at < len(f.Locals) {
			c.unsure[f.Locals[at].First] = true
		}
	}
	if len(c.unsure) > 0 {
		c.out.instrs, c.out.notes = c.out.instrs[:r.entry], c.out.notes[:r.entry]
		c.body(r, f)
	}
	c.nextBase = c.top
	r.plain = len(c.unsure) == 0 && r.free == 0 && !r.varargs && !r.kwargs && r.nameOnly == 0 &&
		!slices.ContainsFunc(f.Locals, func(b *resolve.Binding) bool { return c.captured[b.First] })
}

func (c *compiler) body(r *routine, f *resolve.Function) {
	c.variables, c.next, c.top = map[*syntax.Ident]register{}, c.nextBase, c.nextBase
	for i, b := range f.Locals {
		v, start := c.temps(f.Pos, 1), c.constant(unbound)
		if c.variables[b.First] = v; i < len(r.params) {
			start = v
		}
		if c.captured[b.First] {
			c.emit(instr{op: opNewCell, a: v, b: start}, note{})
		} else if c.unsure[b.First] {
			c.move(v, start)
		}
	}
	r.firstFree = register(c.next)
	for _, b := range f.FreeVars {
		c.variables[b.First] = c.temps(f.Pos, 1)
	}
	c.temps(f.Pos, 2) // so that any hook has room for two fighters
	c.next -= 2
	c.statements(f.Body)
	c.emit(instr{op: opReturn, b: c.constant(none)}, note{pos: f.Pos})
	r.end, r.size = int32(len(c.out.instrs)), register(c.top-c.nextBase)
	r.cost = r.end - r.entry + 4
}

func (c *compiler) emit(in instr, n note) int {
	in.form, n.inlined = in.op, c.inlined
	c.out.instrs, c.out.notes = append(c.out.instrs, in), append(c.out.notes, &n)
	return len(c.out.instrs) - 1
}

func (c *compiler) move(to, from register) {
	if to != from {
		c.emit(instr{op: opMove, a: to, b: from}, note{})
	}
}

// land makes some jumps lead to the next instruction.
func (c *compiler) land(jumps ...int) {
	for _, pc := range jumps {
		c.out.instrs[pc].n = int32(len(c.out.instrs))
	}
}

func (c *compiler) jump() int { return c.emit(instr{op: opJump}, note{}) }

// temps returns the first of some registers, which are free again when the statement ends.
func (c *compiler) temps(at syntax.Position, n int) register {
	c.next += n
	if c.top = max(c.top, c.next); c.top > registers-maxConstants || c.top-c.nextBase > 2*maxLocals {
		c.refuse(at, "the file has too many variables and functions to be run")
	}
	return register(c.next - n)
}

func (c *compiler) constant(v Value) register {
	if r, known := c.registers[v]; known {
		return r
	}
	n := len(c.out.constants)
	c.out.constants = append(c.out.constants, v)
	if n >= maxConstants {
		r := c.temps(c.topLevel.Pos, 1)
		c.emit(instr{op: opConstant, a: r, n: int32(n)}, note{})
		return r
	}
	c.registers[v] = register(registers - 1 - n)
	return c.registers[v]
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
			c.call(resultRegister, call) // where it does no harm
		} else if _, isComment := s.X.(*syntax.Literal); !isComment {
			c.value(s.X)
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
			otherwise = []int{done}
		}
		c.land(otherwise...)
	case *syntax.ForStmt:
		c.forEach(s.For, s.Vars, s.X, note{orderless: c.isOrderless(s)}, func() { c.statements(s.Body) })
	case *syntax.WhileStmt:
		l, head := &loop{}, len(c.out.instrs)
		l.breaks, c.loops = c.branch(s.Cond, false), append(c.loops, l)
		c.statements(s.Body)
		c.land(l.continues...)
		c.jumpBack(instr{op: opLoop}, head, note{pos: s.While})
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
		if c.inlined != nil {
			c.returnInPlace(s)
			break
		}
		result := c.constant(none)
		if s.Result != nil {
			result = c.value(s.Result)
		}
		for _, l := range c.loops {
			c.unlock(l)
		}
		c.emit(instr{op: opReturn, b: result}, note{pos: s.Return})
	case *syntax.LoadStmt:
		c.refuse(s.Module.TokenPos, "load is not available: a rule set is one file")
	}
}

func (c *compiler) jumpBack(in instr, to int, n note) {
	in.n, in.cost = int32(to), int32(len(c.out.instrs)-to+1)
	c.emit(in, n)
}

func (c *compiler) unlock(l *loop) {
	for _, r := range l.iterated {
		c.emit(instr{op: opIterated, b: r}, note{})
	}
}

// forEach compiles a loop. n says whether its order matters.
func (c *compiler) forEach(at syntax.Position, variables, over syntax.Expr, n note, body func()) {
	free := c.next
	state, l, next := c.temps(at, 3), &loop{}, opNext
	if call, isRange := c.simpleRange(over); isRange {
		start := c.callNote(call)
		from, to := c.constant(smallInt(0)), start.args[len(start.args)-1]
		if len(start.args) == 2 {
			from = start.args[0]
		}
		c.emit(instr{op: opRangeStart, a: state, b: from, c: to}, start)
		next = opRangeNext
	} else {
		c.emit(instr{op: opIterate, a: state, b: c.viewed(over)}, note{pos: at})
		l.iterated = []register{state + 2}
	}
	c.next = free + 3
	c.repeat(at, next, state, l, n, variables, func(register) { body() })
	c.next = free
}

// repeat compiles the turns of a loop that the last instruction started. variables may be nil.
func (c *compiler) repeat(at syntax.Position, next opcode, state register, l *loop, n note, variables syntax.Expr, body func(item register)) {
	item, direct := c.variable(variables)
	if !direct {
		item = c.temps(at, 1)
	}
	start := len(c.out.instrs) - 1
	if !direct && variables != nil {
		c.assign(at, variables, item)
	}
	c.loops = append(c.loops, l)
	body(item)
	c.loops = c.loops[:len(c.loops)-1]
	c.land(append(l.continues, start)...)
	n.pos = at
	c.jumpBack(instr{op: next, a: item, b: state}, start+1, n)
	c.land(l.breaks...)
	c.unlock(l)
}

// variable returns the register of a plain local variable.
func (c *compiler) variable(e syntax.Expr) (register, bool) {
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
	r, direct := c.variable(lhs)
	if s.Op == syntax.EQ {
		if direct {
			c.into(r, s.RHS)
		} else {
			c.assign(s.OpPos, lhs, c.value(s.RHS))
		}
		return
	}
	if !direct {
		r = c.temps(s.OpPos, 1)
	}
	switch lhs := lhs.(type) {
	case *syntax.Ident:
		c.operate(r, c.value(lhs), c.value(s.RHS), s.Op, s.OpPos)
		if !direct {
			c.assign(s.OpPos, lhs, r)
		}
	case *syntax.IndexExpr:
		x, y := c.value(lhs.X), c.value(lhs.Y)
		c.emit(instr{op: opIndex, a: r, b: x, c: y}, note{pos: lhs.Lbrack})
		c.operate(r, r, c.value(s.RHS), s.Op, s.OpPos)
		c.emit(instr{op: opSetIndex, a: x, b: y, c: r}, note{pos: lhs.Lbrack})
	case *syntax.DotExpr:
		x := c.value(lhs.X)
		c.attribute(r, x, lhs)
		c.operate(r, r, c.value(s.RHS), s.Op, s.OpPos)
		c.setAttribute(x, lhs, r)
	}
}

func (c *compiler) assign(at syntax.Position, lhs syntax.Expr, from register) {
	var parts []syntax.Expr
	switch lhs := syntaxtree.Bare(lhs).(type) {
	case *syntax.Ident:
		b := lhs.Binding.(*resolve.Binding)
		if b.Scope == resolve.Global {
			c.emit(instr{op: opSetGlobal, b: from, n: int32(b.Index)}, note{})
		} else if c.captured[b.First] {
			c.emit(instr{op: opSetCell, a: c.variables[b.First], b: from}, note{})
		} else {
			c.move(c.variables[b.First], from)
		}
		return
	case *syntax.IndexExpr:
		c.emit(instr{op: opSetIndex, a: c.value(lhs.X), b: c.value(lhs.Y), c: from}, note{pos: lhs.Lbrack})
		return
	case *syntax.DotExpr:
		c.setAttribute(c.value(lhs.X), lhs, from)
		return
	case *syntax.TupleExpr:
		parts = lhs.List
	case *syntax.ListExpr:
		parts = lhs.List
	}
	first := c.temps(at, max(1, len(parts)))
	c.emit(instr{op: opUnpack, a: first, b: from, n: int32(len(parts))}, note{pos: at})
	for i, part := range parts {
		c.assign(at, part, first+register(i))
	}
}
