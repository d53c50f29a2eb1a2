package vm

import (
	"go.starlark.net/syntax"
)

// register is a place in a machine's register file. Those of functions count
// up from the bottom, and constants down from the top.
type register = uint16

const (
	registers    = 1 << 16
	maxConstants = 24_000     // in registers; any more are loaded when needed
	maxArea      = 30_000_000 // instructions times registers, which is what liveness takes
	maxLocals    = 4000       // of one function

	resultRegister register = 0 // takes what the outermost call returns
	haltPC         int32    = 1 // where it returns to
)

type instr struct {
	op      opcode
	form    opcode // what the hot loop takes it as: op, or one of the quicker forms
	a, b, c register
	n       int32 // a number, or where to jump
	cost    int32 // in steps, of a jump back; or where a call's arguments are listed
}

type opcode uint8

// In the comments, a, b and c stand for the values of those registers.
const (
	opHalt   opcode = iota
	opMove          // a = b
	opJump          // to n
	opLoop          // back to n
	opIf            // to n if b
	opUnless        // to n unless b
	opIfLess        // to n if b < c
	opIfAtMost
	opIfEqual
	opIfUnequal
	opAdd // a = b + c
	opSubtract
	opMultiply
	opFloorDivide
	opRemainder
	opIndex // a = b[c]

	opRangeStart // a, a+1 = b, c, and to n
	opRangeNext  // if b < b+1: a = b, b += 1, and back to n
	opIterate    // a, a+1, a+2 = b as a list, 0, b, and to n
	opNext       // if the list b has more: a = its next, and back to n
	opIterated   // lets b change again
	opPrefer     // a, a+1 = b, c if the key c beats a+1: it is less if n is 1, and more if -1
	opPreferred  // a = b, which opPrefer must have set

	opCall   // a = routine n, with c arguments
	opReturn // b

	// Short cuts. Each gives way to the attribute or call in its note.
	opCell     // a = cell n of the fighter b
	opField    // a = cell n of the weapon b
	opWeapon   // a = b.weapon
	opHPLeft   // a = b.hp_left
	opStanding // a = b.standing
	opFoes     // a = b.foes
	opView     // a = b.foes if n is 0, or b.team, not to be changed or kept
	opByPoints // a = the fighter in the list b with the least hp_left times cost, and to n; or else on
	opOption   // a = option n
	opSetMark  // cell n of the fighter b = c
	opDie      // a = a die of n sides
	opRoll     // a = roll(b)
	opPick     // a = pick(b)
	opCount    // count(event n, b, c); b may be None
	opHurt     // hurt(b, c)
	opPrint
	opMin // a = min(b, c)
	opMax
	opLength // a = len(b)
	opNative // a = built-in or method n, with c arguments

	opAddTo    // a += b, as sum does it
	opTuple    // a = (arguments)
	opDict     // a = {}
	opPut      // a[b] = c, for a table being built; n is 1 if b must be new
	opSetIndex // a[b] = c
	opUnpack   // the n registers from a = b
	opList     // a = []
	opAppend   // adds b to the list a

	// These are only ever taken by slow.
	opConstant // a = constant n
	opGlobal   // a = global n
	opSetGlobal
	opCheck   // that b has a value
	opNewCell // a = a cell that holds b
	opGetCell
	opSetCell // the cell a holds b
	opFunction
	opUnary
	opBinary
	opIfBinary // to n if the note's comparison comes out as its sense
	opFormat   // a = b % (arguments)
	opAsTuple  // a = the list b
	opSlice
	opAttr
	opSetAttr
	opCallValue // a = b(arguments)
	opMethod    // a = b.name(arguments)
	opSortBy    // a = the list b, by the keys c
	opcodes
)

// The quicker forms are for specialised hooks. One that does the work of the next
// instruction too leaves that in place, for jumps to it and for slow.
const (
	formFinish     = opcodes + iota // opReturn, from the hook itself
	formCountOnce                   // opCount, once for the fighter in hand
	formRangeEnter                  // opRangeStart, and the opRangeNext that it leads to
	formStandingUnless
	formCellUnless
	formCellIfLess
	formCellIfAtMost
	formCellAdd
	formCellSubtract
	formDieAdd
)

// What an instruction does with its operands.
const (
	readsA = 1 << iota
	readsB
	readsC
	writesA
	jumps
	stops // it never goes on to the next
)

const (
	unary   = writesA | readsB
	binary2 = writesA | readsB | readsC
	compare = readsB | readsC | jumps
)

var operands = [opcodes]uint8{
	opHalt: stops, opMove: unary, opJump: jumps | stops, opLoop: jumps | stops, opIf: readsB | jumps, opUnless: readsB | jumps,
	opIfLess: compare, opIfAtMost: compare, opIfEqual: compare, opIfUnequal: compare, opIfBinary: compare,
	opAdd: binary2, opSubtract: binary2, opMultiply: binary2, opFloorDivide: binary2, opRemainder: binary2, opIndex: binary2, opBinary: binary2,
	opRangeStart: binary2 | jumps | stops, opRangeNext: readsB | jumps, opIterate: unary | jumps | stops, opNext: readsB | jumps, opIterated: readsB, opPrefer: readsA | readsB | readsC,
	opCall: writesA, opByPoints: readsB | jumps, opReturn: readsB | stops,
	opCell: unary, opField: unary, opWeapon: unary, opHPLeft: unary, opStanding: unary, opFoes: unary, opView: unary, opOption: unary, opAttr: unary,
	opSetMark: readsB | readsC, opSetAttr: readsB | readsC,
	opDie: writesA, opRoll: writesA, opPick: writesA, opCount: writesA, opHurt: writesA, opPrint: writesA, opMin: writesA, opMax: writesA, opLength: writesA,
	opList: writesA, opAppend: readsA | readsB, opConstant: writesA, opGlobal: writesA, opSetGlobal: readsB, opCheck: readsB,
	opNewCell: unary, opGetCell: unary, opSetCell: readsA | readsB, opFunction: writesA, opUnary: unary, opAddTo: readsA | readsB,
	opFormat: unary, opTuple: writesA, opAsTuple: unary, opDict: writesA, opPut: readsA | readsB | readsC, opSetIndex: readsA | readsB | readsC,
	opSlice: unary, opUnpack: unary, opCallValue: unary, opNative: unary, opMethod: unary, opPreferred: unary, opSortBy: binary2,
}

// results is how many registers, from a on, an instruction is sure to write.
func (in *instr) results() register {
	switch in.op {
	case opRangeStart:
		return 2
	case opIterate:
		return 3
	case opUnpack:
		return register(in.n)
	}
	return register(bit(operands[in.op]&writesA != 0))
}

// listsArguments reports that c and cost say where an instruction's arguments are listed.
func (in *instr) listsArguments() bool {
	return in.op == opCall || in.op == opNative || in.op == opTuple
}

// note is what the hot loop need not know about an instruction.
type note struct {
	pos     syntax.Position
	inlined *inlining       // the function that this is part of, if it was compiled in place
	name    string          // of a variable, attribute or method
	dot     syntax.Position // of a method

	// An operator as it was written.
	token syntax.Token
	x, y  register
	sense bool

	// A call as it was written. Named arguments come last, then *args, then **kwargs.
	tried          opcode // the call that an opNative stands for
	builtin        Value  // that a short cut stands for
	args           []register
	names          []string
	star, starStar bool

	// For a loop whose result is the same in any order, unless that of the list in orderTo matters.
	orderless bool
	orderTo   []register

	// The registers still needed before and after an instruction at which a run can stop.
	before, after []liveRegister
}

type liveRegister struct {
	register
	ordered bool // if it holds a list, the order may matter
}

// routine is a function's code.
type routine struct {
	entry, end int32
	base, size register // its registers: parameters, other variables, cells from outside, and the rest
	cost       int32

	name               string
	pos                syntax.Position
	params             []*syntax.Ident // by position, by name only, *args, **kwargs
	nameOnly, defaults int
	varargs, kwargs    bool
	firstFree, free    register

	plain   bool // it could be compiled in place
	mayRoll bool
	atEntry []liveRegister
}
