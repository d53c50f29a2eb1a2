// Package code is a compiled rule file: what package compile makes, package
// specialise rewrites, and package vm runs.
//
// It is for a machine with 65,536 registers, so that a register's number is
// never out of range and needs no check. They are laid out once and for all:
//
//	0             what the outermost call returns
//	1, 2, ...     each routine's own, one routine after another
//	..., 65535    the constants, counting down
//
// So an operand is one load, with no frame pointer and no test for whether it
// is a constant. The price is that a routine which is entered again must have
// its registers saved first, but few rules call themselves.
//
// An [Instr] is 16 bytes, and holds only what the hot loop reads. All else that
// is known about it, such as where and how it was written, is in its [Info].
package code

import (
	"go.starlark.net/syntax"

	"riposte/variants/internal/value"
)

// Register is a place among the Registers.
type Register = uint16

// Registers is all those of one machine.
type Registers [RegisterCount]value.Value

// The layout of the registers and the instructions.
const (
	RegisterCount = 1 << 16
	MaxConstants  = 24_000 // in registers; any more are loaded when needed
	// FirstConstant is the lowest register that may hold one.
	FirstConstant = RegisterCount - MaxConstants

	Result Register = 0                 // takes what the outermost call returns
	None   Register = RegisterCount - 1 // the first constant
	HaltPC int32    = 1                 // where the outermost call returns to
)

// ConstantRegister returns the register of the nth constant.
func ConstantRegister(n int) Register { return Register(RegisterCount - 1 - n) }

// Code is the instructions of a whole file.
type Code struct {
	Instrs    []Instr
	Infos     []*Info // by instruction
	Routines  []Routine
	Constants []value.Value
	Arguments []Register // of the instructions that list theirs
	Switches  []Targets

	// General is how many routines serve every purpose. Those after them are hooks, compiled again to be specialised.
	General int
	// ValuesSetMarks says that some function which is used as a value can set a mark.
	ValuesSetMarks bool
}

// Targets is where each value of a register leads. The first and last serve for all beyond them.
type Targets struct {
	Of     Register
	Lowest int32
	PCs    []int32
}

// For returns where one value leads.
func (t *Targets) For(n int32) int32 {
	return t.PCs[min(max(0, int(n)-int(t.Lowest)), len(t.PCs)-1)]
}

// Routine is a function's code.
type Routine struct {
	Entry, End int32
	Base, Size Register // its registers: parameters, other variables, captures, and temporaries
	Cost       int32    // the fuel for entering it

	Name                   string
	Pos                    syntax.Position
	Params                 []*syntax.Ident // by position, by name only, *args, **kwargs
	Variables              []string        // the names of its first registers
	NameOnly, Defaults     int
	Varargs, Kwargs        bool
	FirstCapture, Captures Register // the variables that it shares with the function round it

	Inlinable bool
	MayRoll   bool
	AtEntry   []Live
}

// Owns reports that a register is one of the routine's.
func (r *Routine) Owns(register Register) bool { return register-r.Base < r.Size }

// Info is what the hot loop need not know about an instruction.
type Info struct {
	Pos     syntax.Position
	Inlined *Inlining       // the function that this is part of, if that was compiled in place
	Name    string          // of a variable, attribute, method or built-in
	Dot     syntax.Position // of a method

	// An operator as it was written.
	Token syntax.Token
	X, Y  Register
	Sense bool // the truth on which it jumps

	// A call as it was written. Named arguments come last, then *args, then **kwargs.
	StandsFor      Opcode      // of a Native: CallValue or Method
	Builtin        value.Value // that is called by its own name, or 0
	Args           []Register
	Names          []string
	Star, StarStar bool

	// For a Recall, whose inputs are its Args: the cell of each that is meant, or Itself; and which of them its loops go through.
	Cells  []int32
	Looped []bool

	// For a loop whose result is the same in any order, unless that of a list in OrderTo matters.
	// For a Hand, that nothing can come to depend on the order of its dice.
	Orderless bool
	OrderTo   []Register

	// The registers still needed before and after an instruction at which a run can pause.
	Before, After []Live
}

// Itself stands among a Recall's Cells for an input that is no fighter.
const Itself = -1

// Inlining is a call that was compiled in place, for an error to show as if it had been made.
type Inlining struct {
	Name  string
	Call  syntax.Position
	Outer *Inlining
}

// Live is a register whose value is still needed.
type Live struct {
	Register Register
	Ordered  bool // if it holds a list, the order may matter
}

// Add appends an instruction, and returns its number.
func (c *Code) Add(in Instr, info *Info) int32 {
	c.Instrs = append(c.Instrs, in)
	c.Infos = append(c.Infos, info)
	return int32(len(c.Instrs) - 1)
}

// PadArguments must come somewhere after those of a Native.
func (c *Code) PadArguments() { c.Arguments = append(c.Arguments, make([]Register, MaxNative)...) }

// Truncate keeps so many instructions.
func (c *Code) Truncate(length int32) { c.Instrs, c.Infos = c.Instrs[:length], c.Infos[:length] }

// GeneralInstrs returns the instructions of all the general routines.
func (c *Code) GeneralInstrs() []Instr { return c.Instrs[:c.Routines[c.General-1].End] }

// Visit goes through a routine's instructions, and at each Call through those of a routine not yet seen.
func (c *Code) Visit(routine int32, seen map[int32]bool, each func(Instr)) {
	if seen[routine] {
		return
	}
	seen[routine] = true
	for _, in := range c.Instrs[c.Routines[routine].Entry:c.Routines[routine].End] {
		each(in)
		if in.Op == Call {
			c.Visit(in.N, seen, each)
		}
	}
}

// BaseOperator turns += into +, and so on.
func BaseOperator(op syntax.Token) syntax.Token {
	if op >= syntax.PLUS_EQ && op <= syntax.GTGT_EQ {
		return op - syntax.PLUS_EQ + syntax.PLUS
	}
	return op
}
