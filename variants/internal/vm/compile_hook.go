package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/words"
)

// Each hook is compiled once more, for Playing alone. There nothing need be
// noted about what is read, so the cells of the fighter in hand are copied to
// a window of registers and cost no instruction; the functions that the hook
// calls are compiled in place, so that they know that fighter too; and a list
// of fighters that is only looked at is not made afresh.

// Limits on compiling functions in place.
const (
	maxInlined     = 600  // instructions of one function
	maxHookLength  = 6000 // instructions, after which no more are
	maxInlineDepth = 8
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
	if !r.plain || len(r.params) == 0 || c.isAssigned(f, r.params[0]) || c.nextBase+c.Layout.Stride+2*maxLocals > registers-maxConstants {
		return 0
	}
	if c.out.window == 0 {
		c.out.window, c.nextBase = register(c.nextBase), c.nextBase+c.Layout.Stride
	}
	r.entry, r.base = int32(len(c.out.instrs)), register(c.nextBase)
	c.me, c.hook, c.unsure = r.base, &r, nil
	c.body(&r, f)
	c.me, c.nextBase, r.cost = 0, c.top, c.out.routines[number].cost
	for pc := r.end - 1; pc >= r.entry; pc-- {
		c.shorten(&c.out.instrs[pc])
		c.fuse(pc)
	}
	c.out.routines = append(c.out.routines, r)
	return int32(len(c.out.routines) - 1)
}

// shorten spares an instruction the jumps that it leads to.
func (c *compiler) shorten(in *instr) {
	if in.op == opReturn {
		in.op = opFinish
	} else if operands[in.op]&jumps != 0 {
		if target := c.out.instrs[in.n]; target.op == opJump {
			in.n = target.n
		} else if in.op == opJump && target.op == opFinish {
			*in = target
		}
	}
}

// fuse lets an instruction do the next one's work too. That stays, for jumps to it and for slow.
func (c *compiler) fuse(pc int32) {
	in := &c.out.instrs[pc]
	if int(pc)+1 == len(c.out.instrs) {
		return
	}
	switch next := c.out.instrs[pc+1]; {
	case in.op == opStanding && next.op == opUnless && next.b == in.a:
		in.op = opUnlessStanding
	case in.op == opRangeStart:
		in.op = opRangeEnter
	}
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
	if c.me == 0 || !r.plain || r.pos == c.hook.pos || depth >= maxInlineDepth || r.end-r.entry > maxInlined ||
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
	calm := c.calm
	c.inlined = &inlining{name: f.Name, call: at, outer: c.inlined, number: number, result: to, loops: len(c.loops)}
	c.statements(f.Body)
	if _, returns := f.Body[len(f.Body)-1].(*syntax.ReturnStmt); returns {
		c.out.instrs, c.out.notes = c.out.instrs[:len(c.out.instrs)-1], c.out.notes[:len(c.out.notes)-1] // a jump to the next
		c.inlined.returns = c.inlined.returns[:len(c.inlined.returns)-1]
	} else if to != resultRegister {
		c.move(to, c.constant(none))
	}
	c.land(c.inlined.returns...)
	c.inlined, c.calm = c.inlined.outer, calm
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

// isCalm reports that no mark can change while a statement's own expressions are worked out.
func isCalm(s syntax.Stmt) bool {
	var root syntax.Node = s
	switch s := s.(type) {
	case *syntax.IfStmt:
		root = s.Cond
	case *syntax.WhileStmt:
		root = s.Cond
	case *syntax.ForStmt:
		root = s.X
	}
	calm := true
	syntaxtree.Each(root, func(call *syntax.CallExpr) {
		a := argumentsOf(call)
		_, keyIsLambda := a.called("key").(*syntax.LambdaExpr)
		calm = calm && builtinName(call.Fn) != "" && a.starStar == nil && (builtinName(call.Fn) != "sorted" || a.are(1, "key", "reverse")) && (a.called("key") == nil || keyIsLambda)
	})
	syntaxtree.Each(root, func(clause *syntax.ForClause) {
		syntaxtree.Each(clause.Vars, func(*syntax.DotExpr) { calm = false })
	})
	return calm
}

// inWindow returns the register that holds me.NAME, if one does for as long as it is needed.
func (c *compiler) inWindow(e syntax.Expr) (register, bool) {
	dot, isDot := e.(*syntax.DotExpr)
	if !isDot || c.me == 0 {
		return 0, false
	}
	holder := syntaxtree.Bare(dot.X)
	cell, found := c.Layout.Names[dot.Name.Name]
	if weapon, isDot := holder.(*syntax.DotExpr); isDot && c.Layout.Names[weapon.Name.Name].Kind == words.HeldWeapon {
		holder = syntaxtree.Bare(weapon.X)
		cell, found = c.Layout.Fields[dot.Name.Name]
	}
	if r, direct := c.variable(holder); !found || !direct || r != c.me {
		return 0, false
	}
	return c.out.window + register(cell.At), cell.Kind == words.Stat || cell.Kind == words.Mark && c.calm
}

// viewed is value, for a list that is at once looked at or looped over, and then forgotten.
func (c *compiler) viewed(e syntax.Expr) register {
	dot, isDot := syntaxtree.Bare(e).(*syntax.DotExpr)
	if !isDot || c.me == 0 {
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
	if !isDot || c.me == 0 || c.Layout.Names[dot.Name.Name].Kind != words.Points {
		return false
	}
	id, isName := dot.X.(*syntax.Ident)
	return isName && id.Binding.(*resolve.Binding).First == key.Params[0]
}
