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
	"riposte/variants/internal/value"
	"riposte/variants/internal/words"
)

type compiler struct {
	Machine
	*Outline
	out        *code.Code
	registers  map[value.Value]code.Register // of constants
	nextBase   int
	area       int                  // of the functions so far
	onlyLooped map[syntax.Expr]bool // nothing is asked of these but their items

	// For the function in hand.
	variables    map[*syntax.Ident]code.Register // by first binding
	unsure       map[*syntax.Ident]bool          // may be read before it has a value
	next, top    int                             // the first free register, and the highest so far
	loops        []*loop
	inlined      *code.Inlining // the calls being compiled in place, as errors show them
	inPlaceCalls []*inlineCall  // the same calls, without the lambdas, as the compiler needs them

	hook        *code.Routine // that is being compiled to be specialised, or nil
	isRecalling bool          // within a calculation, whose parts are not looked up as well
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
	c.out, c.onlyLooped = &code.Code{General: len(functions)}, map[syntax.Expr]bool{}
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
