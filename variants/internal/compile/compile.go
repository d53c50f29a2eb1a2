// Package compile turns a rule file's syntax tree into code for the machine.
//
// go.starlark.net has parsed and resolved the file, so this is one walk that
// hands out registers and emits instructions. A file is compiled twice. The first
// code only runs the top level. By the second, the globals and the fighters'
// layout are known, so a global is a constant, a call goes straight to its
// routine, and me.skill is a numbered cell. Then each hook is compiled once more,
// with the functions that it calls in place, for package specialise (hook.go).
//
// No short cut changes what a file means. Each keeps the call or attribute that
// it stands for in its Info, and the machine falls back on that whenever the
// values are not the usual ones. So a wrong guess here costs only time.
package compile

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"riposte/variants/internal/code"
	"riposte/variants/internal/liveness"
	"riposte/variants/internal/syntaxtree"
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

type compiler struct {
	Machine
	*Outline
	out       *code.Code
	registers map[value.Value]code.Register // of constants
	nextBase  int
	area      int // of the functions so far

	// For the function in hand.
	variables    map[*syntax.Ident]code.Register // by first binding
	unsure       map[*syntax.Ident]bool          // may be read before it has a value
	next, top    int                             // the first free register, and the highest so far
	loops        []*loop
	inlined      *code.Inlining // the calls being compiled in place, as errors show them
	inPlaceCalls []*inlineCall  // the same calls, without the lambdas, as the compiler needs them

	hook *code.Routine // that is being compiled to be specialised, or nil
}

type loop struct {
	breaks, continues []int32
	iterated          []code.Register // locked until the loop ends
}

// compileError is for a file too large for the registers.
type compileError struct{ syntax.Error }

func (c *compiler) refuse(at syntax.Position, format string, args ...any) {
	panic(compileError{syntax.Error{Pos: at, Msg: fmt.Sprintf(format, args...)}})
}

// TopLevel makes the code that runs the file itself, which is the last routine.
func (o *Outline) TopLevel(m Machine) (*code.Code, error) {
	return o.compile(m, append(slices.Clip(o.functions), o.topLevel), func(*compiler) {})
}

// Functions makes the code for fights, once the top level has run. hooks numbers the routines
// that a fight will run. For each, it returns the routine to specialise, or 0 if there is none.
func (o *Outline) Functions(m Machine, hooks []int32) (out *code.Code, forPlay []int32, err error) {
	out, err = o.compile(m, o.functions, func(c *compiler) {
		for _, number := range hooks {
			forPlay = append(forPlay, c.hookForPlay(number))
		}
		escapes := c.escaping()
		c.out.ValuesSetMarks = c.maySetMarks(escapes)
		liveness.MarkPauses(c.out, escapes)
	})
	return out, forPlay, err
}

func (o *Outline) compile(m Machine, functions []*resolve.Function, finish func(*compiler)) (out *code.Code, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			refused, ok := cause.(compileError)
			if !ok {
				panic(cause)
			}
			err = resolve.ErrorList{{Pos: refused.Pos, Msg: refused.Msg}}
		}
	}()
	c := &compiler{Machine: m, Outline: o, registers: map[value.Value]code.Register{}, nextBase: int(code.Result) + 1}
	c.out = &code.Code{General: len(functions)}
	c.constant(value.None)
	for range code.HaltPC + 1 {
		c.emit(code.Instr{Op: code.Halt}, code.Info{})
	}
	for _, f := range functions {
		c.out.Routines = append(c.out.Routines, signature(f))
	}
	for i, f := range functions {
		c.function(&c.out.Routines[i], f)
	}
	finish(c)
	c.emit(code.Instr{Op: code.Halt}, code.Info{})
	return c.out, nil
}

func signature(f *resolve.Function) code.Routine {
	r := code.Routine{
		Name: f.Name, Pos: f.Pos, NameOnly: f.NumKwonlyParams, Defaults: len(defaultsOf(f)),
		Varargs: f.HasVarargs, Kwargs: f.HasKwargs, Captures: code.Register(len(f.FreeVars)),
	}
	count := len(f.Params)
	if f.NumKwonlyParams > 0 && !f.HasVarargs {
		count-- // a bare *
	}
	for _, b := range f.Locals[:count] {
		r.Params = append(r.Params, b.First)
	}
	for _, b := range f.Locals {
		r.Variables = append(r.Variables, b.First.Name)
	}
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

func (c *compiler) function(r *code.Routine, f *resolve.Function) {
	if len(f.Locals)+len(f.FreeVars) > maxLocals {
		c.refuse(f.Pos, "this function has more than %d variables, which is the limit", maxLocals)
	}
	r.Entry, r.Base = c.here(), code.Register(c.nextBase)
	c.unsure = map[*syntax.Ident]bool{}
	c.body(r, f)
	if f != c.topLevel {
		c.area += int(r.End-r.Entry) * int(r.Size)
	}
	if c.area > maxArea {
		c.refuse(f.Pos, "this function is too large to be run. Split it into several")
	}
	// Variables seldom need checking, so the code is made without, and again if some do.
	for _, live := range liveness.Of(c.out, r).Members(r.Entry) {
		if at := int(live - r.Base); at >= len(r.Params) && at < len(f.Locals) {
			c.unsure[f.Locals[at].First] = true
		}
	}
	if len(c.unsure) > 0 {
		c.out.Truncate(r.Entry)
		c.body(r, f)
	}
	c.nextBase = c.top
	r.Inlinable = len(c.unsure) == 0 && r.Captures == 0 && !r.Varargs && !r.Kwargs && r.NameOnly == 0 &&
		!slices.ContainsFunc(f.Locals, func(b *resolve.Binding) bool { return c.captured[b.First] })
}

func (c *compiler) body(r *code.Routine, f *resolve.Function) {
	c.variables = map[*syntax.Ident]code.Register{}
	c.next, c.top = c.nextBase, c.nextBase
	for i, b := range f.Locals {
		v, start := c.temps(f.Pos, 1), c.constant(value.Unbound)
		c.variables[b.First] = v
		if i < len(r.Params) {
			start = v
		}
		if c.captured[b.First] {
			c.emit(code.Instr{Op: code.NewCapture, A: v, B: start}, code.Info{})
		} else if c.unsure[b.First] {
			c.move(v, start)
		}
	}
	r.FirstCapture = code.Register(c.next)
	for _, b := range f.FreeVars {
		c.variables[b.First] = c.temps(f.Pos, 1)
	}
	c.temps(f.Pos, 2) // so that any hook has room for two fighters
	c.next -= 2
	c.statements(f.Body)
	c.emit(code.Instr{Op: code.Return, B: c.constant(value.None)}, code.Info{Pos: f.Pos})
	r.End, r.Size = c.here(), code.Register(c.top-c.nextBase)
	r.Cost = r.End - r.Entry + 4
}

func (c *compiler) emit(in code.Instr, info code.Info) int32 {
	in.Form, info.Inlined = in.Op, c.inlined
	return c.out.Add(in, &info)
}

// here is the number of the next instruction.
func (c *compiler) here() int32 { return int32(len(c.out.Instrs)) }

func (c *compiler) move(to, from code.Register) {
	if to != from {
		c.emit(code.Instr{Op: code.Move, A: to, B: from}, code.Info{})
	}
}

// land makes some jumps lead to the next instruction.
func (c *compiler) land(jumps ...int32) {
	for _, pc := range jumps {
		c.out.Instrs[pc].N = c.here()
	}
}

func (c *compiler) jump() int32 { return c.emit(code.Instr{Op: code.Jump}, code.Info{}) }

// temps returns the first of some registers, which are free again when the statement ends.
func (c *compiler) temps(at syntax.Position, n int) code.Register {
	c.next += n
	c.top = max(c.top, c.next)
	if c.top > code.FirstConstant || c.top-c.nextBase > 2*maxLocals {
		c.refuse(at, "the file has too many variables and functions to be run")
	}
	return code.Register(c.next - n)
}

func (c *compiler) constant(v value.Value) code.Register {
	if r, known := c.registers[v]; known {
		return r
	}
	n := len(c.out.Constants)
	c.out.Constants = append(c.out.Constants, v)
	if n >= code.MaxConstants {
		r := c.temps(c.topLevel.Pos, 1)
		c.emit(code.Instr{Op: code.Constant, A: r, N: int32(n)}, code.Info{})
		return r
	}
	c.registers[v] = code.ConstantRegister(n)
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

const (
	maxArea   = 30_000_000 // instructions times registers, which is what liveness takes
	maxLocals = 4000       // of one function
)

// Machine is what the compiler needs of the one that loads the file.
type Machine struct {
	*value.Heap
	Predeclared map[string]value.Value
	Globals     []value.Value
	Layout      *words.Layout // nil until the top level has run

	// Literal returns a value that outlives any run.
	Literal func(starlark.Value) value.Value
	// DieSides returns 0 unless a value is the text of one ordinary die.
	DieSides func(value.Value) int32
	// Event numbers an event.
	Event func(name string) (int32, error)
	// Bind gives each of a function's parameters its argument or default.
	Bind func(params []value.Value, r *code.Routine, f *value.Object, args []value.Value, names []string) error
	// Native numbers a call of a built-in or method, if the machine has a version of its own.
	Native func(name string, isMethod bool, names []string) (int32, bool)
}
