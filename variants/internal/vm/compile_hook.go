package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/words"
)

// Each hook is compiled once more, for Playing alone. The functions that it
// calls are compiled in place, so that they can be specialised with it, and a
// list of fighters that is only looked at is not made afresh.

// Limits on compiling functions in place.
const (
	maxInlined     = 600  // instructions of one function
	maxHookLength  = 6000 // instructions, after which no more are
	maxInlineDepth = 8
	maxHookArea    = 2_000_000 // instructions times registers, which is what specialising takes
)

// inlining is a function that is being compiled in place.
type inlining struct {
	name   string
	call   syntax.Position
	outer  *inlining
	number int32

	result  register
	returns []int
	loops   int // of the callers
}

// quickHook compiles a hook for Playing. It returns the routine's number, or 0 if it leaves the hook as it is.
func (c *compiler) quickHook(number int32) int32 {
	f, r := c.functions[number], c.out.routines[number]
	if !r.plain || len(r.params) == 0 || c.nextBase+2*maxLocals > registers-maxConstants {
		return 0
	}
	r.entry, r.base = int32(len(c.out.instrs)), register(c.nextBase)
	c.hook, c.unsure = &r, nil
	c.body(&r, f)
	c.hook, c.nextBase, r.cost = nil, c.top, c.out.routines[number].cost
	if int(r.end-r.entry)*int(r.size) > maxHookArea {
		return 0
	}
	c.out.routines = append(c.out.routines, r)
	return int32(len(c.out.routines) - 1)
}

func (c *compiler) isAssigned(f *resolve.Function, variable *syntax.Ident) (assigned bool) {
	var check func(target syntax.Expr)
	check = func(target syntax.Expr) {
		var parts []syntax.Expr
		switch target := syntaxtree.Bare(target).(type) {
		case *syntax.Ident:
			assigned = assigned || target.Binding.(*resolve.Binding).First == variable
		case *syntax.TupleExpr:
			parts = target.List
		case *syntax.ListExpr:
			parts = target.List
		}
		for _, part := range parts {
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

// inlineCall compiles a call in place, if it can. args has a register for each parameter.
func (c *compiler) inlineCall(to register, number int32, args []register, at syntax.Position) bool {
	f, r, depth := c.functions[number], &c.out.routines[number], 0
	for outer := c.inlined; outer != nil; outer, depth = outer.outer, depth+1 {
		if outer.number == number {
			return false
		}
	}
	if c.hook == nil || !r.plain || r.pos == c.hook.pos || depth >= maxInlineDepth || r.end-r.entry > maxInlined ||
		len(c.out.instrs)-int(c.hook.entry) > maxHookLength || c.next-c.nextBase+int(r.size) > maxLocals {
		return false
	}
	for i, b := range f.Locals {
		if i < len(args) && !c.isAssigned(f, b.First) {
			c.variables[b.First] = args[i]
			continue
		}
		if c.variables[b.First] = c.temps(at, 1); i < len(args) {
			c.move(c.variables[b.First], args[i])
		}
	}
	c.inlined = &inlining{name: f.Name, call: at, outer: c.inlined, number: number, result: to, loops: len(c.loops)}
	c.statements(f.Body)
	if _, returns := f.Body[len(f.Body)-1].(*syntax.ReturnStmt); returns {
		c.out.instrs, c.out.notes = c.out.instrs[:len(c.out.instrs)-1], c.out.notes[:len(c.out.notes)-1] // a jump to the next
		c.inlined.returns = c.inlined.returns[:len(c.inlined.returns)-1]
	} else if to != resultRegister {
		c.move(to, c.constant(none))
	}
	c.land(c.inlined.returns...)
	c.inlined = c.inlined.outer
	return true
}

// returnInPlace compiles a return from a function that is compiled in place.
func (c *compiler) returnInPlace(s *syntax.ReturnStmt) {
	f := c.inlined
	if s.Result != nil {
		c.into(f.result, s.Result)
	} else if f.result != resultRegister {
		c.move(f.result, c.constant(none))
	}
	for _, l := range c.loops[f.loops:] {
		c.unlock(l)
	}
	f.returns = append(f.returns, c.jump())
}

// viewed is value, for a list that is at once looked at or looped over, and then forgotten.
func (c *compiler) viewed(e syntax.Expr) register {
	dot, isDot := syntaxtree.Bare(e).(*syntax.DotExpr)
	if !isDot || c.hook == nil {
		return c.value(e)
	}
	view := slices.Index([]words.CellKind{words.Foes, words.Team}, c.Layout.Names[dot.Name.Name].Kind)
	if view < 0 {
		return c.value(e)
	}
	to := c.temps(dot.Dot, 1)
	c.emit(instr{op: opView, a: to, b: c.value(dot.X), n: int32(view)}, note{pos: dot.Dot, name: dot.Name.Name})
	return to
}

// byPoints reports that a key is only its fighter's hp_left.
func (c *compiler) byPoints(key *syntax.LambdaExpr) bool {
	dot, isDot := syntaxtree.Bare(key.Body).(*syntax.DotExpr)
	if !isDot || c.hook == nil || c.Layout.Names[dot.Name.Name].Kind != words.Points {
		return false
	}
	id, isName := dot.X.(*syntax.Ident)
	return isName && id.Binding.(*resolve.Binding).First == key.Params[0]
}
