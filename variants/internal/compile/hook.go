package compile

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

// Each hook is compiled once more, for playing alone. The functions that it
// calls are compiled in place, so that they can be specialised with it, and a
// list of fighters that is only looked at is not made afresh.

// Limits on compiling functions in place.
const (
	maxInlined     = 600  // instructions of one function
	maxHookLength  = 6000 // instructions, after which no more are
	maxInlineDepth = 8
	maxHookArea    = 2_000_000 // instructions times registers, which is what specialising takes
)

// hookForPlay compiles a hook to be specialised. It returns the routine's number, or 0 if it leaves the hook as it is.
func (c *compiler) hookForPlay(number int32) int32 {
	r := c.out.Routines[number]
	if !r.Inlinable || len(r.Params) == 0 || c.nextBase+2*maxLocals > code.FirstConstant {
		return 0
	}
	r.Entry, r.Base = c.here(), code.Register(c.nextBase)
	c.hook, c.unsure = &r, nil
	c.body(&r, c.functions[number])
	c.hook, c.nextBase = nil, c.top
	r.Cost = c.out.Routines[number].Cost
	if int(r.End-r.Entry)*int(r.Size) > maxHookArea {
		return 0
	}
	c.out.Routines = append(c.out.Routines, r)
	return int32(len(c.out.Routines) - 1)
}

// inlineCall is a call that is being compiled in place.
type inlineCall struct {
	routine int32
	result  code.Register
	parts   *unpacking // if set, it takes the result instead
	returns []int32    // jumps to its end
	loops   int        // of the callers
}

func (c *compiler) canInline(number int32) bool {
	r, depth := &c.out.Routines[number], 0
	for outer := c.inlined; outer != nil; outer = outer.Outer {
		depth++
	}
	if c.hook == nil || !r.Inlinable {
		return false
	}
	recurs := r.Pos == c.hook.Pos ||
		slices.ContainsFunc(c.inPlaceCalls, func(outer *inlineCall) bool { return outer.routine == number })
	return !recurs && depth < maxInlineDepth && r.End-r.Entry <= maxInlined &&
		c.here()-c.hook.Entry <= maxHookLength && c.next-c.nextBase+int(r.Size) <= maxLocals
}

// inPlace compiles a call in place, if it can. args has a register for each parameter.
func (c *compiler) inPlace(to code.Register, parts *unpacking, number int32, args []code.Register, at syntax.Position) bool {
	if !c.canInline(number) {
		return false
	}
	f := c.functions[number]
	for i, b := range f.Locals {
		if i < len(args) && !isAssigned(f, b.First) {
			c.variables[b.First] = args[i]
			continue
		}
		c.variables[b.First] = c.temps(at, 1)
		if i < len(args) {
			c.move(c.variables[b.First], args[i])
		}
	}
	call := &inlineCall{routine: number, result: to, parts: parts, loops: len(c.loops)}
	c.inPlaceCalls = append(c.inPlaceCalls, call)
	c.inlined = &code.Inlining{Name: f.Name, Call: at, Outer: c.inlined}
	c.statements(f.Body)
	if _, returns := f.Body[len(f.Body)-1].(*syntax.ReturnStmt); returns {
		c.out.Truncate(c.here() - 1) // a jump to the next
		call.returns = call.returns[:len(call.returns)-1]
	} else {
		c.giveResult(call, nil)
	}
	c.land(call.returns...)
	c.inPlaceCalls = c.inPlaceCalls[:len(c.inPlaceCalls)-1]
	c.inlined = c.inlined.Outer
	return true
}

func isAssigned(f *resolve.Function, variable *syntax.Ident) (assigned bool) {
	var check func(target syntax.Expr)
	check = func(target syntax.Expr) {
		if id, isName := syntaxtree.Bare(target).(*syntax.Ident); isName {
			assigned = assigned || firstBinding(id) == variable
		}
		for _, part := range partsOf(target) {
			check(part)
		}
	}
	for _, s := range f.Body {
		syntaxtree.Each(s, func(s *syntax.AssignStmt) { check(s.LHS) })
		syntaxtree.Each(s, func(s *syntax.ForStmt) { check(s.Vars) })
		syntaxtree.Each(s, func(s *syntax.DefStmt) { check(s.Name) })
	}
	return assigned
}

// returnInPlace compiles a return from a function that is compiled in place.
func (c *compiler) returnInPlace(s *syntax.ReturnStmt) {
	f := c.inPlaceCalls[len(c.inPlaceCalls)-1]
	c.giveResult(f, s.Result)
	for _, l := range c.loops[f.loops:] {
		c.unlock(l)
	}
	f.returns = append(f.returns, c.jump())
}

// giveResult compiles what a call in place returns, which is None if e is nil.
func (c *compiler) giveResult(f *inlineCall, e syntax.Expr) {
	switch {
	case f.parts != nil && e != nil:
		c.intoParts(*f.parts, e)
	case f.parts != nil:
		c.unpack(*f.parts, c.constant(value.None))
	case e != nil:
		c.into(f.result, e)
	case f.result != code.Result:
		c.move(f.result, c.constant(value.None))
	}
}

// borrowed is operand, for a list that is at once looked at or looped over, and then forgotten.
func (c *compiler) borrowed(e syntax.Expr) code.Register {
	dot, isDot := syntaxtree.Bare(e).(*syntax.DotExpr)
	if !isDot || c.hook == nil {
		return c.operand(e)
	}
	kind := slices.Index([]words.CellKind{words.Foes, words.Team}, c.Layout.Names[dot.Name.Name].Kind)
	if kind < 0 {
		return c.operand(e)
	}
	to := c.temps(dot.Dot, 1)
	c.emit(code.Instr{Op: code.Roster, A: to, B: c.operand(dot.X), N: int32(kind)}, code.Info{Pos: dot.Dot, Name: dot.Name.Name})
	return to
}

// sliced borrows the list of a slice such as me.foes[:3], where nothing is run before it is copied.
func (c *compiler) sliced(e *syntax.SliceExpr) code.Register {
	for _, bound := range []syntax.Expr{e.Lo, e.Hi, e.Step} {
		if _, isWritten := bound.(*syntax.Literal); bound != nil && !isWritten {
			return c.operand(e.X)
		}
	}
	return c.borrowed(e.X)
}

// isHPLeft reports that a key, in a hook that is to be specialised, is only its fighter's hp_left.
func (c *compiler) isHPLeft(key *syntax.LambdaExpr) bool {
	dot, isDot := syntaxtree.Bare(key.Body).(*syntax.DotExpr)
	if !isDot || c.hook == nil || c.Layout.Names[dot.Name.Name].Kind != words.Points {
		return false
	}
	id, isName := dot.X.(*syntax.Ident)
	return isName && firstBinding(id) == key.Params[0]
}
